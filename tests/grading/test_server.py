"""The page's server, without a browser."""

import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from tests.grading.studio import CRITERIA, RUN, served, trials, whose


def ask(url, change=None, **headers):
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc)
    try:
        body = None if change is None else json.dumps(change)
        connection.request("POST" if body else "GET", parts.path, body, headers)
        answer = connection.getresponse()
        return answer.status, answer.read().decode()
    finally:
        connection.close()


def codes(url):
    items = json.loads(ask(f"{url}state")[1])["items"]
    return {whose(ask(f"{url}item/{item['code']}")[1]): item["code"] for item in items}


def test_grading_needs_the_token_and_shows_no_result(studio):
    with served(studio, "--rater", "ann") as url:
        code = codes(url)["pricing", "cat-3"]
        root = url.rsplit("/", 2)[0]
        assert [ask(f"{root}/{path}")[0] for path in ("", "state", "wrong/state")] == [403] * 3
        assert ask(f"{root}/wrong/grade/{code}", {"scores": {"DI": 0}})[0] == 403
        assert ask(url, Host="another.name")[0] == 403
        assert ask(f"{url}input/{code}/sales.csv")[1].startswith("region,sales")
        assert ask(f"{url}input/{code}/../test_verifier.py")[0] == 404
        assert ask(f"{url}file/{code}/file-1.md")[1].startswith("Sample W by [name]")
        for secret in ("cat-3", "test_fact", "failed", "no_context"):
            assert secret not in ask(f"{url}state")[1] + ask(f"{url}item/{code}")[1]
        ruling = {"rulings": {"test_fact[6]": {"passed": True, "reason": "r"}}}
        for change in ({"scores": {"DI": 4}}, {"scores": {"XX": 1}}, {"tags": ["x"]}, [], ruling):
            assert ask(f"{url}grade/{code}", change)[0] == 400
        assert not Path(RUN, "grades.jsonl").exists()

        with ThreadPoolExecutor(5) as pool:  # as from several tabs
            list(pool.map(lambda c: ask(f"{url}grade/{code}", {"scores": {c: 3}}), CRITERIA))
        last = Path(RUN, "grades.jsonl").read_text().splitlines()[-1]
        assert json.loads(last)["scores"] == dict.fromkeys(CRITERIA, 3)
        for agent in ("ant-1", "bee-2"):
            ask(f"{url}grade/{codes(url)['pricing', agent]}", {"best": True})
    found = trials(studio.report())
    assert found["pricing", "cat-3"]["vrs_strict"] is None  # its question is still open
    picks = [found["pricing", agent]["grades"][0]["best_pick"] for agent in ("ant-1", "bee-2")]
    assert picks == [False, True]


def test_a_review_overrules_with_a_reason_and_reports_show_both(studio, longwof):
    with served(studio, "--rater", "ann", "--review") as url:
        address = f"{url}grade/{codes(url)['pricing', 'ant-1']}"
        assert ask(address, {"scores": {"DI": 3}})[0] == 400
        refusal = ask(address, {"rulings": {"test_fact[0]": {"passed": False, "reason": " "}}})
        assert refusal == (400, "overruling a check takes a reason. Write one.")
        ruling = {"passed": False, "reason": "SECRET is negated"}
        assert ask(address, {"rulings": {"test_fact[0]": ruling}})[0] == 200
    (row,) = studio.report()["rulings"]
    assert (row["verifier"], row["ruling"], row["outcome"]) == ("passed", "failed", "failed")
    assert trials(studio.report())["pricing", "ant-1"]["outcome"] == "failed"
    out = longwof("report", RUN).out
    assert "Raters overruled 1 check" in out
    assert "test_fact[0] passed ann failed failed SECRET is negated" in " ".join(out.split())
    public = longwof("report", RUN, "--public", "--json", "-").out
    assert json.loads(public)["rulings"][0]["verifier"] == "passed"
    assert "SECRET" not in public
    assert "test_fact" not in public
