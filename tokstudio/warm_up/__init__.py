"""Compiles the kernels ahead of their first use."""
