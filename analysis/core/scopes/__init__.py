"""Declarative regions and visibility (RM 8.1 to 8.4, 10.1)."""
