"""The sidebar: the corpus, and a card for each tokenizer."""
