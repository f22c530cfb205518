"""Restores the layout of changed code. It edits only the whitespace and comments between tokens."""
