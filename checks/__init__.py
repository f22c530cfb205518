"""Errors and warnings about names: what `adalyze.check` and `adalyze check` report."""
