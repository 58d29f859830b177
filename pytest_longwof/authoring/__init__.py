"""Tools to write, multiply and admit tasks."""
