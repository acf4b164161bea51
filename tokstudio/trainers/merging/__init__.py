"""What BPE, WordPiece and their kin share: joining the best pair of symbols, again and again."""
