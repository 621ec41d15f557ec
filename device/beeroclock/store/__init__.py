"""Saved games, in SQLite. docs/storage.md has the format."""
