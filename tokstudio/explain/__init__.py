"""How a tokenizer was trained, and why it chose a token."""
