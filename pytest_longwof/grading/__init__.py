"""The human rubric."""
