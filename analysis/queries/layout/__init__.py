"""The sizes, alignments and component positions that GNAT chooses (GNAT RM, Representation Clauses and Pragmas)."""
