"""Statistics and tables, as pure functions of results."""
