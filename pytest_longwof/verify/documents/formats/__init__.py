"""One reader a format, each from bytes to Markdown. Only the limited process imports them."""
