"""Kernels that learn merges and prune pieces."""
