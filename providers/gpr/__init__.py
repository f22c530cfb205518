"""GNAT project files: their language, their sources and their switches."""
