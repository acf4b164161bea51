"""Tokenizers that come from a file. Each is run by its own library."""
