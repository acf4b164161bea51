"""What shows how a tokenizer learns and cuts: the boards of the replay, diagrams, and lessons."""
