"""The types that every layer shares, and the path from text to tokens."""
