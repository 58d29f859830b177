"""What checks use: the deliverable, answers and cases."""
