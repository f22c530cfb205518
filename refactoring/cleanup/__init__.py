"""Refactorings that sort, delete and move declarations and clauses."""
