"""Have a model write tasks from seeds, and admit the sound ones."""
