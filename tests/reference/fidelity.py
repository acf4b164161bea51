"""Characters lost: those, white space aside, that fall in an unknown token or in no token."""


def is_space(character):
    return character.isspace() and character not in "\x1c\x1d\x1e\x1f"


def characters_lost(text, byte_spans, unknown):
    lost = start = 0
    for character in text:
        end = start + len(character.encode())
        holders = [
            is_unknown
            for (low, high), is_unknown in zip(byte_spans, unknown, strict=True)
            if max(low, start) < min(high, end)
        ]
        lost += not is_space(character) and (not holders or any(holders))
        start = end
    return lost


def without_spaces(text):
    return "".join(character for character in text if not is_space(character))
