"""The formats that the tokenizers library runs: tokenizer.json, and the folders and plain files around it."""
