"""The dispatcher and the run folder."""
