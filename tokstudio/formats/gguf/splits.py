"""A GGUF file holds no split pattern, only a name (`pre`) for one that is built into llama.cpp."""

from typing import NamedTuple

from tokstudio.tokenizer.patterns import PATTERNS, pattern_name
from tokstudio.tokenizer.pre_tokenizers import ByteLevel, Digits, PreTokenizer, Split


class NamedSplit(NamedTuple):
    patterns: tuple[str, ...]
    """Each splits the words of the one before."""
    ignore_merges: bool = False
    adds_bos: bool = False
    """Unless the file says otherwise."""

    @property
    def pre_tokenizers(self) -> tuple[PreTokenizer, ...]:
        return *map(Split.by, self.patterns), ByteLevel()


_GPT2, _GPT4, _QWEN = PATTERNS["gpt-2"], PATTERNS["gpt-4"], PATTERNS["qwen"]
_DIGIT = r"\p{N}"
# llama.cpp keeps white space, such as U+3000, out of any range of characters.
_DEEPSEEK_CJK = "[[\u0800-\u9fa5\uac00-\ud7ff]&&[^\\s]]+"
_DEEPSEEK_PUNCTUATION = "!-/:-~\uff01-\uff0f\uff1a-\uff5e\u2018-\u201f\u3001-\u3002"
_DEEPSEEK_LETTERS = (
    "A-Za-z\u00b5\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u01ba\u01bc-\u01bf\u01c4-\u0293\u0295-\u02af"
    "\u0370-\u0373\u0376\u0377\u037b-\u037d\u037f\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03f5"
    "\u03f7-\u0481\u048a-\u052f\u0531-\u0556\u10a0-\u10c5\u13a0-\u13f5\u13f8-\u13fd\u1c90-\u1cba"
    "\u1cbd-\u1cbf\u1d00-\u1d2b\u1d6b-\u1d77\u1d79-\u1d9a\u1e00-\u1f15\u1f18-\u1f1d\u1f20-\u1f45"
    "\u1f48-\u1f4d\u1f50-\u1f57\u1f59\u1f5b\u1f5d\u1f5f-\u1f7d\u1f80-\u1fb4\u1fb6-\u1fbc\u1fbe"
    "\u1fc2-\u1fc4\u1fc6-\u1fcc\u1fd0-\u1fd3\u1fd6-\u1fdb\u1fe0-\u1fec\u1ff2-\u1ff4\u1ff6-\u1ffc\u2102"
    "\u2107\u210a-\u2113\u2115\u2119-\u211d\u2124\u2126\u2128\u212a-\u212d\u212f-\u2134\u2139"
    "\u213c-\u213f\u2145-\u2149\u214e\u2183\u2184\u2c00-\u2c7b\u2c7e-\u2ce4\u2ceb-\u2cee\u2cf2\u2cf3"
    "\ua640-\ua66d\ua680-\ua69b\ua722-\ua76f\ua771-\ua787\ua78b-\ua78e\uab70-\uabbf\ufb00-\ufb06"
    "\ufb13-\ufb17\uff21-\uff3a\uff41-\uff5a\U00010400-\U0001044f\U000104b0-\U000104d3"
    "\U000104d8-\U000104fb\U00010c80-\U00010cb2\U00010cc0-\U00010cf2\U000118a0-\U000118df"
    "\U0001e900-\U0001e943"
)
_DEEPSEEK_3 = (
    r"\p{N}{1,3}",
    "[\u4e00-\u9fa5\u3040-\u30ff]+",
    r"[!-/:-@\[-`{-~][A-Za-z]+|[^\r\n\p{L}\p{P}\p{S}]?[\p{L}\p{M}]+| ?[\p{P}\p{S}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+",
)


def _approximated(name: str) -> str:
    """llama.cpp knows the case of ASCII letters only, and leaves combining marks out of these words."""
    upper, lower = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
    return PATTERNS[name].replace(upper, r"[^\P{L}a-z]").replace(lower, r"[^\P{L}A-Z]")


_SPLITS = {
    "gpt-2 phi-2 mpt olmo jais trillion granite-docling gigachat a.x-4.0 mellum modern-bert exaone4 jina-es "
    "jina-de jina-v1-en jina-v2-es jina-v2-de jina-v2-code roberta-bpe": NamedSplit((_GPT2,)),
    "dbrx smaug-bpe chatglm-bpe": NamedSplit((_GPT4,)),
    "llama-bpe llama3 llama-v3 falcon3 falcon-h1 pixtral midm-2.0 lfm2 jina-v5-nano": NamedSplit(
        (_GPT4,), ignore_merges=True, adds_bos=True
    ),
    "glm4 glm5": NamedSplit((_GPT4,), ignore_merges=True),
    "qwen2 deepseek-r1-qwen stablelm2 hunyuan solar-open grok-2 megrez kormo f2llmv2": NamedSplit((_QWEN,)),
    "qwen35": NamedSplit((PATTERNS["multilingual"],)),
    "smollm starcoder refact command-r codeshell exaone minerva-7b mellum2": NamedSplit((_DIGIT, _GPT2)),
    "falcon": NamedSplit((r"[\p{P}$+<=>^~|`]+", _GPT2, "[0-9][0-9][0-9]")),
    "default": NamedSplit((r"[\p{P}$+<=>^~|]+", _GPT2, r"\p{N}+", "[0-9][0-9][0-9]")),
    "deepseek-coder": NamedSplit((r"[\r\n]", r"\s?\p{L}+", r"\s?\p{P}+", _DEEPSEEK_CJK, _DIGIT)),
    "deepseek-llm": NamedSplit(
        (
            r"[\r\n]",
            rf"\s?[{_DEEPSEEK_LETTERS}]+",
            rf"\s?[{_DEEPSEEK_PUNCTUATION}]+",
            r"\s+\z",
            _DEEPSEEK_CJK,
            r"\p{N}+",
        )
    ),
    "deepseek-v3 hunyuan-dense joyai-llm": NamedSplit(_DEEPSEEK_3),
    "gpt-4o llama4 kanana2 minimax-m2": NamedSplit((_approximated("gpt-4o"),)),
    "tekken": NamedSplit((_approximated("tekken"),), ignore_merges=True, adds_bos=True),
}
SPLITS = {name: split for names, split in _SPLITS.items() for name in names.split()}
"""Among names for the same split, an export takes the first."""
APPROXIMATED = (SPLITS["gpt-4o"], SPLITS["tekken"])


def patterns_of(pre_tokenizers: tuple[PreTokenizer, ...]) -> tuple[str, ...] | None:
    """The stages of a byte-level tokenizer as `NamedSplit.patterns`, if they do nothing but split."""
    patterns = []
    for stage in pre_tokenizers:
        match stage:
            case Split(pattern, "Isolated", False) | Split(pattern, "Removed", True) if pattern.regex:
                name = pattern_name(pattern.regex)
                if stage.invert and name in (None, "punctuation"):
                    return None  # It would drop the text between its matches.
                patterns.append(PATTERNS[name] if name else pattern.regex)
            case Digits(individual_digits=True):
                patterns.append(_DIGIT)
            case ByteLevel(add_prefix_space=False) if stage is pre_tokenizers[-1]:
                patterns += [_GPT2] * stage.use_regex
            case _:
                return None
    return (_DIGIT, _GPT2) if patterns == [PATTERNS["gpt-2/single"]] else tuple(patterns)
