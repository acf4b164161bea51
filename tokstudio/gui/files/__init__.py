"""The Files page of the Count workspace."""
