"""Encodes one text and measures its compression and round trip."""

from dataclasses import dataclass

from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.fidelity import Fidelity, judge
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.progress import Progress, Stage, Work


@dataclass(frozen=True, eq=False)
class MeasuredEncoding:
    tokens: Encoding
    added_tokens: int
    """The number of BOS and EOS tokens, which do not count towards compression."""
    fidelity: Fidelity

    @property
    def bytes_per_token(self) -> float | None:
        count = len(self.tokens) - self.added_tokens
        return len(self.tokens.text) / count if count else None


def measure(tokenizer: Tokenizer, text: bytes, options: EncodeOptions) -> Work[MeasuredEncoding]:
    tokens = yield from tokenizer.tokenize(text, options)
    yield Progress(Stage.ENCODING)
    decoded = tokenizer.decode_bytes(tokens.id_array)
    yield Progress(Stage.ENCODING)
    fidelity = judge(tokens, decoded)
    whole = tokenizer.spec.post_processor.apply(tokens) if options.add_special else tokens
    return MeasuredEncoding(whole, len(whole) - len(tokens), fidelity)
