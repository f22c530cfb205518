"""The data model of name resolution: programs, scopes, entities and interpretations."""
