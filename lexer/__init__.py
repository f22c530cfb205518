"""Lexical analysis: tokens, trivia, source locations, diagnostics and the preprocessor."""
