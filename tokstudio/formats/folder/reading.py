"""Makes one tokenizer.json of a folder's files, so that it is run, saved and exported like any other."""

import dataclasses
import itertools
import json
from typing import Any

import msgspec

from tokstudio.formats import FORMATS
from tokstudio.formats.folder import sentencepiece
from tokstudio.formats.folder.classes import CLASSES, GENERIC, Stages, class_name_of
from tokstudio.formats.folder.doubts import doubt
from tokstudio.formats.folder.settings import ROLES, FolderSettings, Token
from tokstudio.formats.format import Format
from tokstudio.formats.huggingface.plain_vocabularies import VocabMerges, VocabTxt
from tokstudio.formats.input_file import InputFile
from tokstudio.formats.sentencepiece import SentencePieceModel, parsed_model
from tokstudio.formats.side_files import side_file
from tokstudio.tokenizer.decoders import SPACE_CLEANUP, Decoder
from tokstudio.tokenizer.normalizers import Normalizer, Precompiled
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.stages import Json, stages_from_json, stages_to_json
from tokstudio.utils.errors import Message

_JSON = FORMATS["huggingface"]
_STAGE_KEYS = ("normalizer", "pre_tokenizer", "decoder")


def read_in_folder(chosen: Format, file: InputFile, pattern: str | None, is_named: bool) -> TokenizerSpec:
    """`is_named` tells that the user gave this file, and not its folder."""
    settings = FolderSettings.read(file.path.parent)
    if _has_pipeline(chosen, file):
        return _with_config(chosen.read(file, pattern), settings)
    if settings.is_empty or (chosen is _JSON and is_named) or chosen.name in ("tiktoken", "tekken"):
        spec = _with_config(read_alone(chosen, file, pattern), settings)
        return dataclasses.replace(
            spec, warnings=(*spec.warnings, *_misplaced(settings, spec.vocabulary.special_ids))
        )
    assembly = _Assembly(settings, chosen, file)
    spec = assembly.spec()
    if is_named and assembly.proto and len(spec.vocabulary) == len(assembly.proto.pieces):
        return _with_config(chosen.read(file, pattern), settings)
    return spec


def read_alone(chosen: Format, file: InputFile, pattern: str | None) -> TokenizerSpec:
    spec = chosen.read(file, pattern)
    if isinstance(chosen, VocabMerges | VocabTxt) and not _has_pipeline(chosen, file):
        return dataclasses.replace(spec, warnings=(doubt("split", file.path.name),))
    return spec


def _has_pipeline(chosen: Format, file: InputFile) -> bool:
    """Whether it is an export of tokstudio's, whose side file holds every stage."""
    if isinstance(chosen, VocabMerges):
        return side_file(file.path.with_suffix(".json")).is_file()
    return isinstance(chosen, VocabTxt) and side_file(file.path).is_file()


def _with_config(spec: TokenizerSpec, settings: FolderSettings) -> TokenizerSpec:
    """The ids stay those of the file itself."""
    named = {role: token and token.content for role, token in settings.roles.items()}
    roles = {role: name for role, name in named.items() if not name or name in spec.vocabulary.special_ids}
    config = settings.model_config(spec.config.roles | roles)
    other_settings = spec.config.other_settings | config.other_settings
    return dataclasses.replace(spec, config=dataclasses.replace(config, other_settings=other_settings))


def _misplaced(settings: FolderSettings, ids: dict[str, int]) -> list[Message]:
    names = (
        token.content for index, token in settings.added_tokens.items() if ids.get(token.content) != index
    )
    return [doubt("id", name) for name in itertools.islice(names, 1)]


class _Assembly:
    """Builds a tokenizer.json from a folder's vocabulary, its settings and the rules of its class."""

    def __init__(self, settings: FolderSettings, chosen: Format, file: InputFile) -> None:
        self.settings, self.options, self.is_json = settings, settings.options, chosen is _JSON
        self.name = class_name_of(settings)
        self.proto = parsed_model(file.stored) if isinstance(chosen, SentencePieceModel) else None
        self.doubts: list[Message] = []
        self.document = self._read(chosen, file)
        self.rules = CLASSES.get(self.name or "")
        if self.rules and self.rules.model["type"] != _type_of(self.document["model"]):
            self.rules = None
        if self.name == "LlamaTokenizer" and "ByteLevel" in json.dumps(self.document.get("pre_tokenizer")):
            self.name, self.rules = GENERIC, None  # DeepSeek's folders name this class by mistake.
        if not self.rules and self.name not in (None, GENERIC):
            self.doubts.append(doubt("class", str(self.name)))
        elif not (self.rules or self.is_json or self.proto):
            self.doubts.append(doubt("split", file.path.name))
        self.roles = self._roles()

    def spec(self) -> TokenizerSpec:
        self._set_stages()
        ids = self._add_tokens()
        self._set_post_processor(ids)
        spec = _JSON.parse(msgspec.json.encode(self.document))
        roles = {role: token.content for role, token in self.roles.items()}
        if not (roles or self.settings.roles):
            roles = spec.config.roles
        warnings = (*self.doubts, *_misplaced(self.settings, ids))
        return dataclasses.replace(spec, config=self.settings.model_config(roles), warnings=warnings)

    def _read(self, chosen: Format, file: InputFile) -> Json:
        if self.proto:
            return {"model": sentencepiece.model_of(self.proto, self.name, self.settings)}
        if self.is_json:
            return _document(file.text.lstrip())
        assert isinstance(chosen, VocabMerges | VocabTxt)
        if self.name in CLASSES and CLASSES[self.name].model["type"] == chosen.model_type:
            return {"model": chosen.model_in(file)}
        guessed = chosen.read(file, None).file
        assert guessed
        document = _document(guessed.content)
        if isinstance(chosen, VocabMerges):
            document["pre_tokenizer"]["add_prefix_space"] = bool(self.options.add_prefix_space)
        return document

    def _roles(self) -> dict[str, Token]:
        usual = self.rules.roles if self.rules else sentencepiece.own_roles(self.proto) if self.proto else {}
        roles = {role: Token(name, special=True) for role, name in usual.items()} | self.settings.roles
        if self.name == "MPNetTokenizer" and (mask := roles["mask_token"]) and mask.normalized is None:
            roles["mask_token"] = msgspec.structs.replace(mask, lstrip=True)
        return {role: token for role in ROLES if (token := roles.get(role))}

    def _set_stages(self) -> None:
        document, stages = self.document, None
        if self.rules:
            stages = self.rules.stages(self.options)
            model = self.rules.model | {
                key: document["model"][key] for key in ("vocab", "merges") if key in document["model"]
            }
            if "unk_token" in model and "unk_token" in self.roles:
                model["unk_token"] = self.roles["unk_token"].content
            if model["type"] == "Unigram":
                stages = Stages(self._replacement_table(), *stages[1:])
            document["model"] = model
        elif self.proto:
            stages = sentencepiece.own_stages(self.proto, self.settings)
        if stages:
            document |= {
                key: stages_to_json(key, each) for key, each in zip(_STAGE_KEYS, stages, strict=True)
            }
        if self.options.clean_up_tokenization_spaces and _type_of(document["model"]) != "BPE":
            self._add_space_cleanup()

    def _add_space_cleanup(self) -> None:
        decoders = stages_from_json("decoder", self.document.get("decoder"), Decoder)
        if decoders and decoders[-len(SPACE_CLEANUP) :] != SPACE_CLEANUP:
            self.document["decoder"] = stages_to_json("decoder", decoders + SPACE_CLEANUP)

    def _replacement_table(self) -> tuple[Normalizer, ...]:
        """The one normalizer that a Unigram class keeps from the file."""
        if self.proto:
            table = self.proto.normalizer_spec.precompiled_charsmap
            return (Precompiled(table),) if table else ()
        given = stages_from_json("normalizer", self.document.get("normalizer"), Normalizer)
        return tuple(each for each in given if isinstance(each, Precompiled))[:1]

    def _add_tokens(self) -> dict[str, int]:
        """Returns their ids. As in the library, one that the model lacks gets the next free id."""
        tokens, vocab = self._tokens(), self.document["model"]["vocab"]
        known = vocab if isinstance(vocab, dict) else {entry[0]: index for index, entry in enumerate(vocab)}
        free_ids = itertools.count(len(vocab))
        ids = {name: known[name] if name in known else next(free_ids) for name in tokens}
        self.document["added_tokens"] = [
            {"id": ids[name], **msgspec.structs.asdict(token)}
            | {"normalized": not token.special if token.normalized is None else token.normalized}
            for name, token in tokens.items()
        ]
        return ids

    def _tokens(self) -> dict[str, Token]:
        settings = self.settings
        in_file = {
            msgspec.convert(each["id"], int): msgspec.convert(each, Token)
            for each in self.document.get("added_tokens", ())
        }
        listed = settings.added_tokens
        if self.options.added_tokens_decoder is None:
            listed = listed | in_file
        tokens = {} if self.rules else {token.content: token for token in in_file.values()}
        tokens |= {token.content: token for _, token in sorted(listed.items())}
        extra = list(settings.extra_tokens)
        if self.proto:
            extra += sentencepiece.own_tokens(self.proto, self.name)
        if self.name == "T5Tokenizer":
            extra += [Token(name, special=True) for name in sentencepiece.sentinels(settings)]
        for token in (*self.roles.values(), *extra):
            tokens.setdefault(token.content, token)
        for name in (token.content for token in self.roles.values()):
            tokens[name] = msgspec.structs.replace(tokens[name], special=True)
        if self.name == "Qwen2Tokenizer":
            tokens |= {
                each.content: Token(each.content, special=True) for each in (*self.roles.values(), *extra)
            }
        if self.proto and not self.rules and self.proto.normalizer_spec.add_dummy_prefix:
            # Normalizing would put a space before each, and it would be found only after one.
            tokens = {
                name: msgspec.structs.replace(token, normalized=False) for name, token in tokens.items()
            }
        tokens.pop("", None)
        return tokens

    def _set_post_processor(self, ids: dict[str, int]) -> None:
        options = self.options
        if self.rules and self.rules.single:
            single, pair = self.rules.single.split(), self.rules.pair.split()
        elif self.name == "GPTNeoXTokenizer" and self.is_json:
            single, pair = ["A"], ["A", "B:1"]
        elif self.is_json or (self.document.get("post_processor") and options.add_bos_token is None):
            return
        else:
            # With no class, transformers opens nothing, and a .model has its BOS as it does by itself.
            has_bos = self.proto and not self.name if options.add_bos_token is None else options.add_bos_token
            single = ["bos"] * bool(has_bos) + ["A"] + ["eos"] * bool(options.add_eos_token)
            pair = single + [f"{part.replace('A', 'B')}:1" for part in single]
        first = self._whisper_prompt(ids) if self.name == "WhisperTokenizer" else []
        used = set(first)

        def template(parts: list[str]) -> list[Json]:
            steps: list[Json] = [{"SpecialToken": {"id": name, "type_id": 0}} for name in first]
            for part, _, type_id in (each.partition(":") for each in parts):
                if part in ("A", "B"):
                    steps.append({"Sequence": {"id": part, "type_id": int(type_id or 0)}})
                elif token := self.roles.get(f"{part}_token"):
                    used.add(token.content)
                    steps.append({"SpecialToken": {"id": token.content, "type_id": int(type_id or 0)}})
            return steps

        self.document["post_processor"] = {
            "type": "TemplateProcessing",
            "single": template(single),
            "pair": template(pair),
            "special_tokens": {
                name: {"id": name, "ids": [ids[name]], "tokens": [name]} for name in sorted(used)
            },
        }

    def _whisper_prompt(self, ids: dict[str, int]) -> list[str]:
        options = self.options
        language = options.language and options.language.lower()
        if language and f"<|{language}|>" not in ids:
            self.doubts.append(doubt("language", language))
        names = (
            "startoftranscript",
            language,
            options.task,
            not options.predict_timestamps and "notimestamps",
        )
        return [token for name in names if name and (token := f"<|{name}|>") in ids]


def _document(content: str | bytes) -> Json:
    document = msgspec.json.decode(content, type=dict[str, Any])
    if not isinstance(document["model"].get("vocab"), dict | list):
        raise ValueError("its model has no vocabulary")
    return document


def _type_of(model: Json) -> str:
    """Older files do not name it."""
    if isinstance(model["vocab"], list):
        return "Unigram"
    return str(model.get("type") or ("BPE" if "merges" in model else "WordPiece"))
