"""Every limit on size and nesting. `docs/limits.md` lists them for users."""

KB = 1024
MB = 1024 * KB

SETTINGS_BYTES = 1 * MB
"""A manifest, `longwof.yaml` or a Gene."""

TEXT_BYTES = 8 * MB
"""A specification, one file of a Skill, or a reply."""

NESTING = 64
"""Levels of lists and mappings in YAML, JSON and values that cross the sandbox."""

FOLDER_BYTES = 256 * MB
FOLDER_FILES = 10_000
"""A folder that is read whole: public data, a case, a deliverable, a Skill."""

PROMPT_FILE_CHARS = 24_000
PROMPT_DATA_CHARS = 120_000
"""Public data in a prompt, for one file and for all. Past these a file is shown as an excerpt."""
