"""Types: views, components, profiles, primitive operations and compatibility (RM 3, 7.3)."""
