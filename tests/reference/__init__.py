"""Slow, literal twins of the fast kernels. They import nothing from tokstudio."""
