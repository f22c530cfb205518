"""Edits, templates, layout, patterns, verification and writing to disk."""
