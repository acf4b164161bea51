"""One encoded text, prepared for display."""
