"""The names and reserved words that are valid at a position in incomplete code."""
