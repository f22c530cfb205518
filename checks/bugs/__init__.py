"""The bug finders: optional rules on flow analysis, which report only what holds on every path."""
