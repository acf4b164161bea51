"""A folder that transformers.AutoTokenizer.from_pretrained opens."""

from pathlib import Path

from tokstudio.formats import huggingface
from tokstudio.formats.format import Files, Format, json_bytes
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.vocabulary import UNKNOWN_NAMES, Vocabulary
from tokstudio.utils.errors import phrase
from tokstudio.utils.progress import Work


def files(spec: TokenizerSpec, folder: Path) -> Work[Files]:
    written = yield from huggingface.files(spec, folder / "tokenizer.json")
    roles = _roles(spec.vocabulary)
    # The class is named, or a config.json in the same folder would bring that model's own rules.
    settings = {"tokenizer_class": "PreTrainedTokenizerFast", "clean_up_tokenization_spaces": False, **roles}
    return written | {
        folder / "tokenizer_config.json": json_bytes(settings),
        folder / "special_tokens_map.json": json_bytes(roles),
    }


def _roles(vocabulary: Vocabulary) -> dict[str, object]:
    ids = {
        "unk_token": vocabulary.id_of_any(UNKNOWN_NAMES),
        "bos_token": vocabulary.start_id,
        "eos_token": vocabulary.end_id,
        "cls_token": vocabulary.id_of_any(("[CLS]", "<cls>")),
        "sep_token": vocabulary.id_of_any(("[SEP]", "<sep>")),
        "pad_token": vocabulary.pad_id,
        "mask_token": vocabulary.id_of_any(("[MASK]", "<mask>", "<|mask|>")),
    }
    roles: dict[str, object] = {
        role: vocabulary.pieces[place] for role, place in ids.items() if place is not None
    }
    if others := [name for name in vocabulary.special_ids if name not in roles.values()]:
        roles["additional_special_tokens"] = others
    return roles


def snippet(spec: TokenizerSpec, path: Path) -> str:
    return f"""\
from transformers import AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained({str(path.parent)!r})
# With split_special_tokens, text that spells a special token stays ordinary text.
ids = tokenizer(text, add_special_tokens=False, split_special_tokens=True)["input_ids"]
"""


FORMAT = Format("transformers", phrase("Folder for transformers"), (), huggingface.why_not, files, snippet)
