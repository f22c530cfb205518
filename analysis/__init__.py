"""Analysis contexts and units, name resolution, and the features built on it."""
