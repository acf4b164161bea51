"""The initial symbols of a word, for each algorithm that merges."""

from typing import NamedTuple

_PRINTABLE = [*range(ord("!"), ord("~") + 1), *range(ord("¡"), ord("¬") + 1), *range(ord("®"), ord("ÿ") + 1)]
_OTHERS = [byte for byte in range(256) if byte not in _PRINTABLE]
BYTE_NAMES = {byte: chr(byte) for byte in _PRINTABLE} | {byte: chr(256 + n) for n, byte in enumerate(_OTHERS)}


class Symbol(NamedTuple):
    name: str
    """The piece, in the vocabulary's notation."""
    text: bytes
    length: int
    """The length, as `max_piece_length` counts it."""
    joins: bool = True

    def joined(self, right):
        continues = right.name.encode() == b"##" + right.text
        name = self.name + (right.name[2:] if continues else right.name)
        return Symbol(name, self.text + right.text, self.length + right.length)


def as_bytes(word):
    return [Symbol(BYTE_NAMES[byte], bytes([byte]), 1) for byte in word.encode()]


def as_characters(word, alphabet, end_mark=False):
    symbols = [Symbol(c if c in alphabet else "[UNK]", c.encode(), 1, c in alphabet) for c in word]
    return [*symbols, Symbol("</w>", b"", 0)] if end_mark else symbols


def as_continuations(word, alphabet):
    return [
        Symbol("##" * (index > 0) + c if c in alphabet else "[UNK]", c.encode(), 1, c in alphabet)
        for index, c in enumerate(word)
    ]


def as_space_marked(word, alphabet):
    """The space is always known, and any other character can fall back to its bytes."""
    symbols = []
    for character in word:
        if character == " " or character in alphabet:
            symbols.append(Symbol(character.replace(" ", "▁"), character.encode(), 1))
        else:
            symbols += [Symbol(f"<0x{byte:02X}>", bytes([byte]), 1, False) for byte in character.encode()]
    return symbols
