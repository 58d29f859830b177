"""The plugin loads through its entry point; this keeps pytest out of what is not a test."""

collect_ignore = ["benchmarks", "genes", "skills"]
