"""Models that work in a sandboxed workspace: the built-in agent, and outside commands."""
