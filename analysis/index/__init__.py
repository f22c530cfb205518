"""A persistent index of a project's definitions, references, types and calls."""
