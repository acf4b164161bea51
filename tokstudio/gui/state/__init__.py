"""What the window shows, without any widget."""
