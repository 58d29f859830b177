"""The `longwof` command."""
