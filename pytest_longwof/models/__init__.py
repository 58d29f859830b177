"""A request goes in, a reply comes out."""
