"""Shared by the BPE variants and WordPiece: merge the best pair of symbols, repeatedly."""
