"""Reads a model's folder as transformers' AutoTokenizer does."""
