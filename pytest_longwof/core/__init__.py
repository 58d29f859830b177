"""Trial records, settings and errors."""
