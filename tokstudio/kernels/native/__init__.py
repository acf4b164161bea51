"""Compiles kernels to machine code, caches it, and loads it without numba."""
