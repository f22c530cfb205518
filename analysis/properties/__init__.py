"""The implementations of the p_ members, by topic. scripts/generate.py generates the members from them."""
