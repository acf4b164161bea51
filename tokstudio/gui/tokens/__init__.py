"""The text, and its tokens side by side."""
