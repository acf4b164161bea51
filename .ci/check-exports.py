"""usage: check-exports.py write|tokenizers|transformers FOLDER

`write` runs in the project's environment. Each of the others runs where only that library is installed.
"""

import json
import sys
from pathlib import Path

ROLES = {
    "unk": "[UNK]",
    "bos": "[CLS]",
    "eos": "[SEP]",
    "cls": "[CLS]",
    "sep": "[SEP]",
    "pad": "[PAD]",
    "mask": "[MASK]",
}
WITHOUT_ROLE = "<|tool|>"


def write(folder):
    import tokstudio
    from tests.support.recipes import VARIATIONS, trained
    from tests.support.texts import PROSE, TRICKY
    from tokstudio.formats import FORMATS
    from tokstudio.formats.verifying import AWKWARD

    folder.mkdir()
    specials = (*dict.fromkeys(ROLES.values()), WITHOUT_ROLE)
    cases = []
    for number, setup in enumerate(VARIATIONS):
        model = trained(setup.with_options(special_tokens=specials))
        if FORMATS["transformers"].why_not(model.spec):
            continue
        export = tokstudio.export(model, folder / str(number), "transformers")
        texts = [
            {
                "text": text,
                "ordinary": model.encode(text).ids,
                "special": model.encode(text, special=True).ids,
                "framed": model.encode(text, special=True, add_special=True).ids,
            }
            for text in (PROSE, TRICKY, " a".join(specials), *AWKWARD)
        ]
        cases.append(
            {
                "name": str(setup),
                "folder": str(folder / str(number)),
                "snippet": export.snippet,
                "special_ids": dict(model.vocabulary.special_ids),
                "texts": texts,
            }
        )
    (folder / "cases.json").write_text(json.dumps(cases))


def in_tokenizers(case):
    """Yields what is compared, what the library gives and what it should give."""
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(f"{case['folder']}/tokenizer.json").compile()
    for sample in case["texts"]:
        for kind, framed in (("special", False), ("framed", True)):
            ids = tokenizer.encode(sample["text"], add_special_tokens=framed).ids
            yield f"{kind} ids of {sample['text'][:30]!r}", list(ids), sample[kind]


def in_transformers(case):
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(case["folder"])
    for role, name in ROLES.items():
        yield f"{role} token", getattr(tokenizer, f"{role}_token_id"), case["special_ids"][name]
    yield "special ids", sorted(tokenizer.all_special_ids), sorted(case["special_ids"].values())
    for sample in case["texts"]:
        text, names = sample["text"], {"text": sample["text"]}
        exec(case["snippet"], names)
        yield f"the snippet's ids of {text[:30]!r}", names["ids"], sample["ordinary"]
        for kind, framed in (("special", False), ("framed", True)):
            ids = tokenizer(text, add_special_tokens=framed)["input_ids"]
            yield f"{kind} ids of {text[:30]!r}", ids, sample[kind]


def check(library, folder):
    compare = {"tokenizers": in_tokenizers, "transformers": in_transformers}[library]
    cases = json.loads((folder / "cases.json").read_text())
    faults = [
        f"{case['name']}: {what}"
        for case in cases
        for what, found, wanted in compare(case)
        if found != wanted
    ]
    if faults or not cases:
        sys.exit("\n".join([f"{library} differs:", *faults]))
    print(f"{library} gives the same ids for {len(cases)} exports.")


if __name__ == "__main__":
    step, folder = sys.argv[1], Path(sys.argv[2])
    if step == "write":
        write(folder)
    else:
        check(step, folder)
