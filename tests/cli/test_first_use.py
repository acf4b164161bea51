"""What a new user types without having read the reference."""

import json
import shlex
import warnings
from pathlib import Path

import pytest

import tokstudio
from tests.support.libraries import unverified
from tokstudio.cli.app import run
from tokstudio.formats import format_for

CORPUS = "low lower lowest " * 3


@pytest.fixture(scope="module")
def model():
    return tokstudio.train(CORPUS, merges=4, special_tokens=["<s>", "</s>"], special_tokens_first=True)


@pytest.fixture(autouse=True)
def files(model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("corpus.txt").write_bytes(b"newest widest " * 3)
    Path("records.jsonl").write_bytes(b'{"id": 1, "question": "low"}\n')
    unverified(model, "huggingface", tmp_path).rename("model.json")


@pytest.fixture
def typed(capsys):
    def command(line, status=0):
        assert run(shlex.split(line)) == status
        return capsys.readouterr()

    return command


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("tekken.json", "huggingface"),
        ("chat", "transformers"),
        ("llama-3.1-zh", "transformers"),
        ("llama-3.1.gguf", "gguf"),
    ],
)
def test_the_name_implies_the_format(name, expected):
    assert format_for(Path(name), None).name == expected


def test_a_file_named_tekken_keeps_the_released_format_and_says_so(typed):
    assert "choose the format tekken" in typed("convert model.json -o tekken.json").err
    assert json.loads(Path("tekken.json").read_bytes())["model"]["type"] == "BPE"
    assert "choose the format" not in typed("convert model.json -o tekken.json --format tekken").err
    assert json.loads(Path("tekken.json").read_bytes())["config"]["version"] == "v3"


@pytest.mark.parametrize(
    "command",
    [
        "train corpus.txt --merges 2",
        "extend model.json corpus.txt --add 1",
        "shrink model.json corpus.txt --vocab-size 260",
    ],
)
def test_a_name_without_a_suffix_is_a_folder(command, typed):
    typed(f"{command} -o mine")
    assert Path("mine/tokenizer_config.json").is_file()


def test_an_existing_file_without_a_suffix_stays_a_file(model, typed):
    Path("mine").write_bytes(Path("model.json").read_bytes())
    assert "The flag is --scripts." in typed("extend model.json corpus.txt --add 1 -o mine").err
    assert Path("mine").is_file() and tokstudio.load("mine").vocab_size == model.vocab_size + 1


def test_an_export_says_on_separate_lines_what_it_has_and_lacks(typed):
    lines = typed("convert model.json --no-add-eos --model-max-length 9 -o folder").err.splitlines()
    assert lines[1:3] == ["Roles: bos_token is <s>, eos_token is </s>.", "It adds <s> before a text."]
    assert {
        "It adds no BOS or EOS token to a text.",
        "This format keeps the special tokens, but not these roles: bos_token, eos_token.",
        "This format leaves out these settings: model_max_length.",
        "To keep them, export a folder with --format transformers.",
    } <= set(typed("convert folder --no-add-bos -o file.json").err.splitlines())


@pytest.mark.parametrize("text", ["你好 low", "low 5\nlower 2\n"])
@pytest.mark.parametrize("command", ["encode", "count -t", "compare -t"])
def test_the_text_can_be_an_argument(command, text, model, typed):
    result = json.loads(typed(f"{command} model.json --json --encoding gb18030 --text '{text}'").out)
    assert (result if command == "encode" else result[0])["tokens"] == model.count(text)


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("encode model.json 'Hello, world.'", 1, "use --text"),
        ("count -t model.json Hello", 1, "use --text"),
        ("compare -t model.json --text Hello world", 1, "either --text or files"),
        ("encode model.json --text low --field a", 1, "Leave out --field or --text"),
        ("count -t GPT4o corpus.txt", 1, "Did you mean gpt-4o?"),
        ("count -t model.json records.jsonl", 0, "--field NAME counts only"),
        ("compare -t model.json records.jsonl", 0, "Reading only “question”"),
        ("train corpus.txt --weights 1,x -o a.json", 2, "Give numbers"),
        ("train corpus.txt --algorithm unigram --textbook --vocab-size 12 -o a.json", 1, "as a table (.csv)"),
    ],
)
def test_a_message_says_what_to_do(line, status, message, typed):
    assert message in typed(line, status).err


def test_too_small_a_size_names_the_flag_that_allows_it(typed):
    tokstudio.export(tokstudio.train(CORPUS + "abc", "wordpiece", merges=2), "words.json")
    assert "--drop-alphabet" in typed("shrink words.json corpus.txt --vocab-size 6 -o a.json", 1).err


@pytest.mark.parametrize(
    ("paths", "subject"),
    [
        ("corpus.txt", "It"),
        ("corpus.txt model.json", "Each file"),
        ("records.jsonl", "Each record"),
        ("corpus.txt records.jsonl", "Each file and record"),
    ],
)
def test_count_says_what_fits(paths, subject, model, typed):
    tokstudio.export(model.with_config(model_max_length=99_000), "folder")
    printed = typed(f"count -t folder {paths} --field question").err
    assert f". {subject} fits in the context of 99,000 tokens." in printed


@pytest.mark.parametrize("command", ["encode", "chunk --max-tokens 9", "count -t", "compare -t"])
def test_column_is_another_name_for_field(command, typed):
    line = f"{command} model.json records.jsonl"
    assert typed(f"{line} --column question") == typed(f"{line} --field question")


def test_weights_are_a_list_like_shares(typed):
    line = "train corpus.txt records.jsonl --merges 1"
    typed(f"{line} --weights 3,2 -o a.csv")
    typed(f"{line} --weight 3 --weight 2 -o b.csv")
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    typed(f"{line} --weights 1,90 -o c.csv")
    assert Path("a.csv").read_bytes() != Path("c.csv").read_bytes()


def test_names_of_files_given_as_texts_get_a_warning(model):
    with pytest.warns(UserWarning, match=r"pass Path\('corpus.txt'\)"):
        tokstudio.train(["corpus.txt"], merges=0)
    with pytest.warns(UserWarning, match="used as text"):
        assert tokstudio.compare([model], "corpus.txt")[0].tokens == model.count("corpus.txt")
    with warnings.catch_warnings(action="error"):
        tokstudio.train(["corpus.txt", "is one of these words"], merges=0)
        tokstudio.train([".."], merges=0)


@pytest.mark.parametrize("ids", [3, None, "1 2"])
def test_decode_asks_for_a_list(ids, model):
    with pytest.raises(tokstudio.TokstudioError, match="a list of ids"):
        model.decode(ids)
