"""Editor queries on source text that may be incomplete. Positions are offsets into a unit's text."""
