"""Memos, workbooks and decks: read as text, and checked in one line."""
