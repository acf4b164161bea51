"""Sources of text, their readers, and the word counts that training starts from."""
