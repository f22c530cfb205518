"""Editor operations on GPR project files. They work on tokens, so that incomplete text is no obstacle."""
