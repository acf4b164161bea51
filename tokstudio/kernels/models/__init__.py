"""Kernels that encode words: BPE, WordPiece and Unigram."""
