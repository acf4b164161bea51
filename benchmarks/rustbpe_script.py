"""The peer of `tokstudio train`: trains with rustbpe and writes its ranks. Takes CORPUS SIZE OUTPUT."""

import base64
import sys
from pathlib import Path

from contenders import GPT4, blocks
from rustbpe import Tokenizer


def main(corpus: str, size: str, output: str) -> None:
    model = Tokenizer()
    model.train_from_iterator(blocks(Path(corpus)), int(size), pattern=GPT4)
    lines = (
        b"%s %d\n" % (base64.b64encode(bytes(piece)), rank) for piece, rank in model.get_mergeable_ranks()
    )
    Path(output).write_bytes(b"".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
