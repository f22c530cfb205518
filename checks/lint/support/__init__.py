"""Helpers that several lint rules share. They adapt the public API to the vocabulary of coding standards."""
