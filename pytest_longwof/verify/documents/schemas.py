"""Hold JSON to a JSON Schema."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jsonschema
import referencing
from referencing.exceptions import Unresolvable

from pytest_longwof.core import files
from pytest_longwof.core.errors import LongwofError, UnscoredError
from pytest_longwof.core.text import one_line


def first_fault(value: object, schema: Mapping[str, Any] | Path) -> str | None:
    """Return where and how a value breaks a schema, if it does."""
    try:
        rules = json.loads(files.read_text(schema)) if isinstance(schema, Path) else schema
        kind = jsonschema.validators.validator_for(rules)
        kind.check_schema(rules)
        # With a registry of its own, a validator fetches no `$ref` from the network.
        validator = kind(rules, registry=referencing.Registry(), format_checker=kind.FORMAT_CHECKER)
        error = next(validator.iter_errors(value), None)
    except (LongwofError, ValueError, jsonschema.SchemaError, Unresolvable) as fault:
        raise UnscoredError(f"the verifier's schema is broken: {one_line(str(fault))}") from None
    return f"{error.json_path}: {one_line(error.message)}" if error else None
