"""Genes in others' formats: read those of LongWoF-Bench, and write those of GEP."""

import hashlib
import json
from typing import Any

_GEP_VERSION = "1.12.1"
_GEP_CATEGORIES = {"debug": "repair", "secure": "repair", "repair": "repair"}
_GEP_CATEGORIES |= {"innovate": "innovate", "explore": "explore"}
_STUDY_SOURCES = {
    "evolved": "evolved",
    "reference_distilled": "reference",
    "reference": "reference",
}


def unwrap(fields: Any) -> Any:
    """Return the fields of a Gene that stands as `payload` in one of the study's files."""
    if not isinstance(fields, dict) or not isinstance(fields.get("payload"), dict):
        return fields
    evolve = fields["evolve"] if isinstance(fields.get("evolve"), dict) else {}
    return fields["payload"] | {
        "author": fields.get("author"),
        "model": fields.get("model_name"),
        "source": _STUDY_SOURCES.get(str(fields.get("generation_source")), "written"),
        "rounds": evolve.get("n_iters"),
        "tokens": _tokens(evolve.get("calls")),
    }


def _tokens(calls: Any) -> int | None:
    """A call that failed or came from a cache has no counts, and then the sum is not known."""
    total = 0
    for call in calls if isinstance(calls, list) else ():
        counts = call if isinstance(call, dict) and call.get("api_call", True) else {}
        parts = [counts.get(f"{n}_tokens", counts.get(n)) for n in ("input", "output", "thoughts")]
        if not parts[0] or not all(isinstance(part or 0, int) for part in parts):
            return None
        total += sum(part or 0 for part in parts)
    return total or None


def as_gep(fields: dict[str, Any], author: str, name: str) -> dict[str, Any]:
    """Fill in what GEP's schema demands and ours leaves open. It has no place for our record."""
    most, paths = (fields["constraints"].get(key) for key in ("max_files", "forbidden_paths"))
    gene = {
        "type": "Gene",
        "schema_version": _GEP_VERSION,
        "id": f"gene_{author}_{name}",
        "category": _GEP_CATEGORIES.get(fields["category"].lower(), "optimize"),
        "summary": fields["summary"],
        "signals_match": _texts(fields["signals_match"]) or [name],
        "preconditions": _texts(fields["preconditions"]),
        "strategy": _texts(fields["strategy"]),
        "constraints": {
            "max_files": most if type(most) is int and 0 < most < 2**53 else 1,
            "forbidden_paths": _texts(paths) or [".git"],
        },
        # GEP runs these as commands, so none that a model wrote is passed on.
        "validation": ["longwof audit"],
    }
    compact = json.dumps(gene, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return gene | {"asset_id": f"sha256:{hashlib.sha256(compact.encode()).hexdigest()}"}


def _texts(values: Any) -> list[str]:
    return [v for v in values if isinstance(v, str)] if isinstance(values, list | tuple) else []
