"""Fitting an existing tokenizer to a corpus: extending it, and shrinking it."""
