"""The project-wide rename refactoring."""
