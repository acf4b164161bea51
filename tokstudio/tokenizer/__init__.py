"""The spec of a tokenizer, its stages, and the code that runs them."""
