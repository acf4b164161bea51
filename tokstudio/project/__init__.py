"""Projects: all of a user's work in one file, as docs/formats.md describes it."""
