"""Errors, progress, threads, files and folders. Nothing here knows about tokenizers."""
