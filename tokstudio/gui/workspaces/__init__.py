"""The four workspaces. They are arrangements of one set of widgets, which show one session."""
