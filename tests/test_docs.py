"""The examples in the manual run, and print what the manual shows.

Each page starts in an empty folder, and its examples run in order. A page that needs text begins with
`$ tokstudio sample -o samples`, which writes the same files on every machine.

| Fence | Holds |
|---|---|
| console | `$ tokstudio ...` lines, each followed by its output and its messages. A command that fails ends |
| | with the line `[exit status N]`. No shell runs it, so it has no pipe, redirection, wildcard or comment, |
| | and an argument with a comma or another sign is in double quotes |
| python | Code. If it prints, a `text` block follows at once with the output. A page's blocks share names |
| json title="request.json" | An input file, in any language. The text before it must name the file too |
| shell | Commands that cannot run here, such as those for a cluster. There are very few |

In an output, a line of `...` stands for omitted lines, and `...` within a line for a figure that varies.

This rewrites the outputs from the real program, in both languages, and keeps the ellipses:

    pytest tests/test_docs.py --update-manual -k counting
"""

import ast
import functools
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import manual
from tests.support.real import MODEL_FOLDERS, ON_THE_HUB
from tokstudio.gui.dialogs.manual import anchor_of

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
ENGLISH_PAGES = [page for page in PAGES if ".zh-CN" not in page.name]
DOWNLOADS = {"gpt-4": "cl100k", "gpt-4o": "o200k", "gpt-2": "gpt-2"} | {
    f"hf:{repository}": name for name, (repository, _) in ON_THE_HUB.items()
}


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples_of(page):
    return manual.examples_in(text_of(page))


def chinese(page):
    return page.with_suffix(".zh-CN.md")


def is_chinese(page):
    return page.name.endswith(".zh-CN.md")


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```$", "", text_of(page))


@functools.cache
def window_texts(tag):
    """Without access keys and counts: `&File` is File, and `Show {count} pieces` is Show pieces."""
    texts = ElementTree.parse(ROOT / "resources" / "translations" / "zh_CN.ts").iter(tag)
    return {re.sub(r"\(&.\)|&|[:：]? ?\{count.*?\}( 个)?", "", text.text or "") for text in texts}


def inputs_of(page):
    """Python is taken without its comments, which a translation changes."""
    return [
        (example.name, ast.dump(ast.parse(example.code)) if example.kind == "python" else example.code)
        for example in examples_of(page)
    ]


@pytest.fixture
def readers_folder(page, tmp_path, monkeypatch, real_file, real_folder):
    """Works in a folder with the published tokenizers that the page asks its reader to bring."""
    monkeypatch.chdir(tmp_path)
    words = {word for example in examples_of(page) for word in re.findall(r"[\w./:-]+", example.code)}
    for source in words & DOWNLOADS.keys():
        real_file(DOWNLOADS[source])
    if "tokenizer.model" in words:
        shutil.copy(real_file("mistral"), "tokenizer.model")
    for name, repository in ((repository.partition("/")[2], repository) for repository in MODEL_FOLDERS):
        if f"./{name}" in words:
            shutil.copytree(real_folder(repository), name)


@each([page for page in ENGLISH_PAGES if examples_of(page)])
def test_the_examples_print_what_is_shown(page, readers_folder, pytestconfig):
    names, outputs = {"__name__": "__main__"}, []
    for example in examples_of(page):
        outputs.append(manual.updated(example.output, manual.run(example, names)))
    if pytestconfig.getoption("update_manual"):
        for twin in (page, chinese(page)):
            if twin.exists() and inputs_of(twin) == inputs_of(page):
                twin.write_bytes(manual.with_outputs(text_of(twin), outputs).encode())
    for example, output in zip(examples_of(page), outputs, strict=True):
        assert example.output == output, example.code


@each([page for page in ENGLISH_PAGES if chinese(page).exists() and "\n$ " in text_of(page)])
def test_the_chinese_page_has_the_same_examples(page):
    assert inputs_of(chinese(page)) == inputs_of(page)
    assert [each.output for each in examples_of(chinese(page))] == [each.output for each in examples_of(page)]


@each(PAGES)
def test_a_reader_can_repeat_the_examples_in_any_shell(page):
    for example in examples_of(page):
        assert example.kind != "command" or manual.is_portable(example.code), example.code
        assert example.name in prose_of(page), "Markdown does not show a block's title."
        assert not example.output or example.output.strip(".\n"), f"Show some output of {example.code}"


def test_few_commands_are_shown_without_being_run():
    blocks = [block for page in ENGLISH_PAGES for block in manual.blocks_in(text_of(page))]
    assert all(block["body"].startswith("$ ") for block in blocks if block["language"] == "console")
    assert sum(block["language"] == "shell" for block in blocks) <= 5


@each(PAGES)
def test_links_lead_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        if anchor:
            assert anchor in map(anchor_of, re.findall(r"(?m)^#+ (.*)", prose_of(target))), name


@each([page for page in PAGES if page.parent.name == "docs" and (chinese(page).exists() or is_chinese(page))])
def test_bold_words_name_controls_as_the_window_does(page):
    """A bold sentence is a warning. `>` leads from a menu to its entry."""
    bold = [text for text in prose_of(page).split("**")[1::2] if not text.endswith((".", "。"))]
    names = {name for path in bold for name in " ".join(path.split()).split(" > ")}
    assert names - window_texts("translation" if is_chinese(page) else "source") - {"JSON"} == set()


@pytest.mark.parametrize(
    ("shown", "printed", "is_match"),
    [
        ("9 tokens in ... s\n", "9 tokens in 0.2 s\n", True),
        ("9 tokens in ... s\n", "8 tokens in 0.2 s\n", False),
        ("a\n...\nd\n", "a\nb\nc\nd\n", True),
        ("a ...\n", "a b\nc\n", False),
        ("a\n...\n", "a\nb\n[exit status 1]\n", False),
        ("", "a\n", False),
    ],
)
def test_an_ellipsis_hides_neither_a_wrong_figure_nor_a_failure(shown, printed, is_match):
    assert manual.matches(shown, printed) == is_match
    assert manual.matches(manual.updated(shown, printed), printed)


def test_rewriting_changes_the_figures_and_keeps_the_ellipses():
    page = "```console\n$ tokstudio a\n1 piece\n...\nTook ... s\n$ tokstudio b\n```\n"
    first, _ = manual.examples_in(page)
    outputs = [manual.updated(first.output, "2 pieces\nx\ny\nTook 3 s\n"), "new\n"]
    expected = "```console\n$ tokstudio a\n2 pieces\n...\nTook ... s\n$ tokstudio b\nnew\n```\n"
    assert manual.with_outputs(page, outputs) == expected


@pytest.mark.parametrize("ending", ["> a", "| more", "&& b", "*.txt", "a,b", "'a'", '"$a"', '""', "\\", "#"])
def test_a_command_that_needs_one_shell_is_refused(ending):
    assert manual.is_portable('tokstudio count -t gpt-4o "a,b"')
    assert not manual.is_portable(f"tokstudio count -t gpt-4o {ending}")
