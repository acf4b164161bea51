"""The Chat page of the Count workspace."""
