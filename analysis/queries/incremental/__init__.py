"""Early cutoff: which results survive an edit."""
