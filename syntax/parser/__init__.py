"""A recursive descent parser with one function per construct. The entry point is in `adalyze.syntax.parsing`."""
