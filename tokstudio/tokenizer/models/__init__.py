"""The models, which turn each word into tokens."""
