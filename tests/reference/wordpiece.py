"""WordPiece's encoding: try every length, from the longest down."""


def encode_word(word, pieces):
    """A list of (piece, the text that it covers)."""
    tokens, rest = [], word
    while rest:
        mark = "##" if tokens else ""
        matches = [rest[:length] for length in range(len(rest), 0, -1) if mark + rest[:length] in pieces]
        if not matches or len(word) > 100:
            return [("[UNK]", word)]
        tokens.append((mark + matches[0], matches[0]))
        rest = rest.removeprefix(matches[0])
    return tokens


def count_tokens(word_counts, pieces):
    return sum(len(encode_word(word, pieces)) * count for word, count in word_counts.items())
