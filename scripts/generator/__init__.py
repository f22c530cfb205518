"""Generates code and reference pages from syntax/nodes.yaml, the property modules and the docstrings."""
