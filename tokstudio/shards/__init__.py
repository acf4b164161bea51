"""Turns a corpus into shards of token ids, for training a model."""
