"""Node classes, the parser and tree traversal."""
