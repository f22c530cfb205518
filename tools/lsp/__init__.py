"""The language server: a Language Server Protocol adapter for `adalyze.analysis.editing`."""
