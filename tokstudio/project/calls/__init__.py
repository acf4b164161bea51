"""The command or the Python that repeats a panel's training outside the window."""
