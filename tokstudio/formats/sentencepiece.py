"""A .model file, for the sentencepiece library."""

from pathlib import Path

from tokstudio.formats.format import NOT_TRAINED_HERE, Files, Format
from tokstudio.kernels.models.bpe import RankedMerges
from tokstudio.kernels.models.viterbi import Viterbi
from tokstudio.tokenizer.encoder import Model
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.utils.errors import Message, phrase
from tokstudio.utils.libraries import load_library
from tokstudio.utils.progress import Progress, Stage, Work


def why_not(spec: TokenizerSpec) -> Message | None:
    if spec.model is None:
        return None if spec.file_as("sentencepiece") else NOT_TRAINED_HERE
    if spec.vocabulary.first_byte_id is None:
        return Message("It holds only SentencePiece BPE, and Unigram that is not in the textbook form.")
    if spec.model.preprocessor.normalizer.library_steps():
        return Message("sentencepiece would lower-case or normalise text by other rules.")
    return None


def files(spec: TokenizerSpec, path: Path) -> Work[Files]:
    yield Progress(Stage.WRITING)
    content = _serialised(spec.model) if spec.model else spec.file_as("sentencepiece")
    assert content
    return {path: content}


def _serialised(model: Model) -> bytes:
    schema = load_library("sentencepiece.sentencepiece_model_pb2")
    vocabulary, proto, kinds = model.vocabulary, schema.ModelProto(), schema.ModelProto.SentencePiece
    first_ordinary = vocabulary.first_ordinary_id
    for place, (piece, score) in enumerate(zip(vocabulary.pieces, _scores(model), strict=True)):
        if place >= first_ordinary:
            proto.pieces.add(piece=piece, score=score)
        elif piece in vocabulary.special_ids:
            proto.pieces.add(
                piece=piece, type=kinds.UNKNOWN if place == vocabulary.unknown_id else kinds.CONTROL
            )
        else:
            proto.pieces.add(piece=piece, type=kinds.BYTE)
    spec = proto.trainer_spec
    spec.model_type = spec.UNIGRAM if isinstance(model.rule, Viterbi) else spec.BPE
    spec.vocab_size, spec.byte_fallback, spec.allow_whitespace_only_pieces = len(vocabulary), True, True
    roles = {
        "unk": vocabulary.unknown_id,
        "bos": vocabulary.start_id,
        "eos": vocabulary.end_id,
        "pad": vocabulary.pad_id,
    }
    for role, role_id in roles.items():
        setattr(spec, f"{role}_id", -1 if role_id is None else role_id)
        if role_id is not None:
            setattr(spec, f"{role}_piece", vocabulary.pieces[role_id])
    rules = proto.normalizer_spec
    rules.name, rules.add_dummy_prefix, rules.remove_extra_whitespaces = "identity", True, False
    content: bytes = proto.SerializeToString(deterministic=True)
    return content


def _scores(model: Model) -> list[float]:
    """A merge scores minus its rank, and the characters come after all merges."""
    if isinstance(model.rule, Viterbi):
        return list(model.rule.scores.tolist())
    assert isinstance(model.rule, RankedMerges)
    size = len(model.vocabulary)
    return [float(-((place - model.rule.first_id) % size)) for place in range(size)]


def snippet(spec: TokenizerSpec, path: Path) -> str:
    return f"""\
import sentencepiece

tokenizer = sentencepiece.SentencePieceProcessor(model_file={str(path)!r})
ids = tokenizer.encode(text)
"""


FORMAT = Format("sentencepiece", phrase("SentencePiece model"), (".model",), why_not, files, snippet)
