"""The built-in refactorings. They use the public API, and also serve as examples of it."""
