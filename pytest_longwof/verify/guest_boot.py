"""The program that `python -c` starts in the sandbox: it reads the guest's source and runs it.

The source comes on standard input, so the working folder holds nothing of ours. Keep to Python 3.9.
"""

from __future__ import annotations

import sys


def main() -> None:
    # A handed-in `json.py` must not stand in for the one that the guest needs.
    sys.path[:] = [folder for folder in sys.path if folder]

    import importlib
    import json
    from importlib.machinery import ModuleSpec
    from types import ModuleType

    sources: dict[str, str] = json.loads(sys.stdin.buffer.readline())

    class Importer:
        def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
            return ModuleSpec(name, self, is_package=True) if name in sources else None  # type: ignore[arg-type]

        def create_module(self, spec: ModuleSpec) -> None:
            return None

        def exec_module(self, module: ModuleType) -> None:
            name = module.__name__
            exec(compile(sources[name], f"<{name}>", "exec"), vars(module))

    sys.meta_path.insert(0, Importer())
    importlib.import_module("pytest_longwof.verify.guest").serve()


if __name__ == "__main__":
    main()
