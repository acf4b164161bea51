"""The .tokstudio file, as docs/formats.md describes it."""
