"""Code metrics: lines, complexity, nesting and coupling. docs/metrics.md defines each."""
