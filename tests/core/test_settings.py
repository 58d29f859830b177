import pytest

from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.options import Options, parse_options
from pytest_longwof.core.settings import ModelSettings, Price, Settings

CLEAN = (
    "models:\n  fast:\n    model: openai/m\n    effort: none\n    price: {input: 1, output: 2}\n"
)


def settings(project, text, **options):
    project.write("longwof.yaml", text)
    return Settings(
        Options(project.path / "below", project.path / "tasks", project.path, **options)
    )


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("models", "Models").replace("effort: none", "Effort: off"),
        CLEAN.replace("input: 1", "Input: 1e0"),
    ],
)
def test_as_people_save_it(project, saved):
    expected = ModelSettings("openai/m", effort="none", price=Price(1, 2))
    assert settings(project, saved).model("fast") == expected


def test_the_files_endpoint_wins_and_its_paths_count_from_it(project):
    text = "models: {a: {model: openai/m, api_base: 'http://127.0.0.1:1'}, b: replay/r.jsonl}"
    found = settings(project, text, api_base="http://127.0.0.1:2")
    assert found.model("a").api_base == "http://127.0.0.1:1"
    assert found.model("openai/x").api_base == "http://127.0.0.1:2"
    assert found.model("b").model == f"replay/{project.path}/r.jsonl"
    assert found.model("replay/r.jsonl").model == f"replay/{project.path}/below/r.jsonl"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("model: {}", "unknown field 'model'. Did you mean 'models'?"),
        ("models: {a: {temprature: 1}}", "model 'a': unknown field 'temprature'. Did you mean"),
        ("models: {a: {effort: hard}}", "'effort' cannot be 'hard'"),
        ("models: {a: {price: {input: 1}}}", "'output' is missing in 'price'"),
        ("models: {a: {api_base: localhost}}", "api_base: give an address"),
        ("models: {a: {api_key: sk-secret}}", "keys do not belong in this file"),
        ("models: {a: {api_key_env: sk-secret}}", "api_key_env"),
        ("format: 2\nnew: 1", "format 2 is newer"),
    ],
)
def test_mistakes(project, text, words):
    with pytest.raises(LongwofError, match=r"longwof\.yaml") as caught:
        settings(project, text)
    assert words in str(caught.value)
    assert "sk-secret" not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *[("shard", typed) for typed in ("0/2", "3/2", "2")],
        *[("budget-usd", typed) for typed in ("$5", "nan", "inf", "-1")],
        ("min-pass-rate", "80"),
        ("concurrency", "0"),
        ("api-base", "localhost:8000"),
        ("reuse", "nowhere"),
        ("model", [","]),
    ],
)
def test_a_bad_option_names_itself_and_the_remedy(tmp_path, name, typed):
    with pytest.raises(LongwofError, match=f"^--{name}.*[Gg]ive "):
        parse_options({name: typed}.get, "--", tmp_path, tmp_path)
