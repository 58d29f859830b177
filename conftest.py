"""Project-wide pytest set-up. The plugin itself is loaded through its entry point."""

pytest_plugins = ["pytester"]
