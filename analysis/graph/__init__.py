"""Whole-project analyses: reference searches, the binding graph, the type hierarchy, calls and unit dependencies."""
