"""The rules by which a trained model cuts a word into tokens."""
