"""Overload resolution (RM 8.6): the interpretation of each name and expression in a complete context."""
