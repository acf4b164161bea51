"""A tokenizer's file, taken apart: to explain its cuts, and to write it again with another vocabulary."""
