"""The coding-standard rules, one module for each topic. Their names and parameters are those of GNATcheck."""
