"""Texts, recipes and libraries that several test files share."""
