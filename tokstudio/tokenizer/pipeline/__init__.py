"""Runs a spec's stages: added tokens, normalization, pre-tokenization, and then the model."""
