"""Static expressions (RM 4.9)."""
