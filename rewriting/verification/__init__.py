"""The verifier: it resolves the result of a change in an overlay, and compares it with the original program."""
