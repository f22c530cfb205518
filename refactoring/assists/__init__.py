"""The refactorings that extract, inline and generate code. They use public nodes, flow analysis and `Rewrite`."""
