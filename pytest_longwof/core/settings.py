"""`longwof.yaml`: named models."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from pytest_longwof.core import files, parsing
from pytest_longwof.core.errors import LongwofError
from pytest_longwof.core.options import Options, check_url
from pytest_longwof.core.secrets import Secrets

FORMAT = 1

Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]
Dollars = Annotated[float, Meta(ge=0, le=1e9)]


class Price(Struct, frozen=True, forbid_unknown_fields=True):
    """Dollars for a million tokens. Thinking costs as output; `cached` defaults to `input`."""

    input: Dollars
    output: Dollars
    cached: Dollars | None = None


class ModelSettings(Struct, frozen=True, forbid_unknown_fields=True):
    model: str
    api_base: str | None = None
    api_key_env: Annotated[str, Meta(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")] | None = None
    temperature: Annotated[float, Meta(ge=0, le=100)] | None = None
    top_p: Annotated[float, Meta(gt=0, le=1)] | None = None
    max_tokens: Annotated[int, Meta(gt=0)] | None = None
    effort: Effort | None = None
    extra: dict[str, Any] = {}
    price: Price | None = None
    route: Literal["auto", "litellm"] = "auto"
    timeout: Annotated[float, Meta(gt=0, le=86_400)] = 600
    retries: Annotated[int, Meta(ge=0)] = 6


class _File(Struct, frozen=True, forbid_unknown_fields=True):
    format: int = FORMAT
    models: dict[str, Any] = {}


class Settings:
    """The `longwof.yaml` beside the task root, else the one in the current folder, else none."""

    def __init__(self, options: Options) -> None:
        self._options = options
        places = (options.task_root.parent, options.cwd)
        found = (files.child(p, name) for p in places for name in ("longwof.yaml", "longwof.yml"))
        self.path = next(filter(None, found), None)
        self.models = _read(self.path) if self.path else {}
        self.secrets = Secrets(m.api_key_env for m in self.models.values() if m.api_key_env)

    def model(self, name: str) -> ModelSettings:
        """Return the settings of a model as the user named it."""
        settings = self.models.get(name) or ModelSettings(model=name)
        kind, _, rest = settings.model.partition("/")
        if kind in ("replay", "local") and rest:
            base = self.path.parent if self.path and name in self.models else self._options.cwd
            path = base / Path(rest).expanduser()
            if kind == "replay" or path.is_dir():
                return msgspec.structs.replace(settings, model=f"{kind}/{path.resolve()}")
            return settings
        api_base = settings.api_base or self._options.api_base
        return msgspec.structs.replace(settings, api_base=api_base)


def _read(path: Path) -> dict[str, ModelSettings]:
    fields = parsing.lower_keys(parsing.read_yaml(path) or {})
    file = parsing.convert(fields, _File, str(path), FORMAT)
    return {name: _model(name, raw, f"{path}, model '{name}'") for name, raw in file.models.items()}


def _model(name: str, raw: Any, where: str) -> ModelSettings:
    fields = parsing.lower_keys({"model": raw} if isinstance(raw, str) else raw or {})
    if isinstance(fields, dict):
        extra = fields.get("extra")
        if "api_key" in fields or (isinstance(extra, dict) and "api_key" in extra):
            raise LongwofError(
                f"{where}: keys do not belong in this file. Put the key in an environment "
                "variable, and give that variable's name as api_key_env."
            )
        fields.setdefault("model", name)
        if "price" in fields:
            fields["price"] = parsing.lower_keys(fields["price"])
        for word in ("effort", "route"):
            if word in fields:  # YAML reads `off` as false
                fields[word] = "none" if fields[word] is False else str(fields[word]).lower()
    settings = parsing.convert(fields, ModelSettings, where)
    try:
        if settings.api_base:
            check_url(settings.api_base)
    except ValueError as error:
        raise LongwofError(f"{where}: api_base: {error}.") from None
    return settings
