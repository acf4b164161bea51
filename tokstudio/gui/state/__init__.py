"""The window's state: the session, and the objects that schedule its background work."""
