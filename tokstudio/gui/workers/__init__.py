"""The window's worker threads, and two ways to use them: queries and a task queue."""
