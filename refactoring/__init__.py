"""Rename and the other built-in refactorings."""
