"""What a model is shown, and the files that its reply holds."""
