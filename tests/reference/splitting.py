"""Each way of splitting, as its published pattern or pre-tokenizer in the tokenizers library."""

from tokenizers import Regex, normalizers, pre_tokenizers

GPT4 = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
GPT2 = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
GPT4O = (
    r"[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
    r"|[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
    r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
TEKKEN = GPT4O.replace(r"\p{N}{1,3}", r"\p{N}").replace("(?i:'s|'t|'re|'ve|'m|'ll|'d)?", "")
MULTILINGUAL = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}"
    r"| ?[^\s\p{L}\p{M}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
DIGITS = {"single": r"\p{N}", "left": r"\p{N}{1,3}", "right": r"\p{N}{1,3}(?=(?:\p{N}{3})*(?!\p{N}))"}
SENTENCEPIECE = r"▁*[\p{L}\p{M}]+|▁*\p{N}+|▁*[^▁\n\p{L}\p{M}\p{N}]+|▁+|\n"


def _by(splitter):
    return lambda text: [word for word, _ in splitter.pre_tokenize_str(text)]


def _by_pattern(pattern):
    return _by(pre_tokenizers.Split(Regex(pattern), "isolated"))


def _with_digits(pattern, own, rule):
    return _by_pattern(pattern.replace(f"|{DIGITS[own]}|", f"|{DIGITS[rule]}|"))


def _gpt2_with_digits(rule):
    """Groups of digits are set apart first, as SmolLM does with single ones."""
    apart, rest = _by_pattern(DIGITS[rule]), _by_pattern(GPT2)
    return lambda text: [word for part in apart(text) for word in rest(part)]


def _bert(text):
    spaced = normalizers.BertNormalizer(clean_text=False, strip_accents=False, lowercase=False)
    return _by(pre_tokenizers.BertPreTokenizer())(spaced.normalize_str(text))


def _sentencepiece(text):
    """The engine keeps the plain space where the pattern has its mark, so the two trade places."""
    trade = str.maketrans(" ▁", "▁ ")
    return [word.translate(trade) for word in _by_pattern(SENTENCEPIECE)(text.translate(trade))]


SPLITS = {
    "gpt-4": _by_pattern(GPT4),
    "qwen": _by_pattern(GPT4.replace(r"\p{N}{1,3}", r"\p{N}")),
    "cl100k": _by_pattern(GPT4.replace(r"|\s*[\r\n]+", r"|\s+\z|\s*[\r\n]+")),
    "gpt-4o": _by_pattern(GPT4O),
    "tekken": _by_pattern(TEKKEN),
    "multilingual": _by_pattern(MULTILINGUAL),
    "gpt-4/right": _with_digits(GPT4, "left", "right"),
    **{f"gpt-4o/{rule}": _with_digits(GPT4O, "left", rule) for rule in ("single", "right")},
    **{f"tekken/{rule}": _with_digits(TEKKEN, "single", rule) for rule in ("left", "right")},
    **{f"multilingual/{rule}": _with_digits(MULTILINGUAL, "single", rule) for rule in ("left", "right")},
    **{f"gpt-2/{rule}": _gpt2_with_digits(rule) for rule in DIGITS},
    "metaspace": _by(pre_tokenizers.Split(" ", "merged_with_next")),
    "gpt-2": _by_pattern(GPT2),
    "whitespace": _by(pre_tokenizers.WhitespaceSplit()),
    "punctuation": _by(pre_tokenizers.Split(Regex(r"[\w]+|[^\w\s]+"), "removed", invert=True)),
    "bert": _bert,
    "bert-no-cjk": _by(pre_tokenizers.BertPreTokenizer()),
    "sentencepiece": _sentencepiece,
    "character": list,
}


def split(text, how):
    """`how` is a name, or the user's own pattern."""
    return (SPLITS.get(how) or _by_pattern(how))(text)
