"""Mapping of unit names to files: naming schemes, project files and the predefined library."""
