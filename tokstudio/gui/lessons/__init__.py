"""The lesson panel, and the driver that sets the window up for each step."""
