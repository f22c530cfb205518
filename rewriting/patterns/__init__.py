"""Structural search and replace. A pattern is Ada text with metavariables."""
