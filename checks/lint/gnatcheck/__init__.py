"""Reads the configuration of GNATcheck as data: rules files, package Check, and exemptions in the sources."""
