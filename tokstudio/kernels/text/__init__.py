"""Kernels that normalize, split and compare UTF-8 text."""
