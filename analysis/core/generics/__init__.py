"""Generic instances, by lazy substitution (RM 12)."""
