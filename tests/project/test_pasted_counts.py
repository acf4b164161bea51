import json
import zipfile

import pytest

from tokstudio.corpus.samples import SAMPLES
from tokstudio.project.file.reading import opening
from tokstudio.project.file.writing import saving
from tokstudio.project.state import ProjectState
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import finish

TABLE = "hug 10\npug 5\npun 12\nbun 4\nhugs 5"
COUNTS = [("hug", 10), ("pug", 5), ("pun", 12), ("bun", 4), ("hugs", 5)]


def pasted(text):
    state = ProjectState({})
    state.corpus.text.set(text.encode())
    return state


def rows(state):
    return [(chunk.text, chunk.times) for chunk in state.corpus.corpus.sources[0].chunks()]


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        TABLE.replace(" ", "\t").replace("\n", "\r\n") + "\r\n\r\n",
        "\ufeffword,count\r" + TABLE.replace(" ", ",").replace("\n", "\r"),
    ],
)
def test_a_pasted_table_is_read_as_counts(text):
    assert rows(pasted(text)) == COUNTS


@pytest.mark.parametrize("line_end", ["\n", "\r"])
def test_a_long_table_is_read_to_its_end(line_end):
    text = line_end.join(f"词{number}语 {number}" for number in range(1, 3001))
    assert rows(pasted(text))[-1] == ("词3000语", 3000)


def test_only_the_samples_that_are_tables_are_read_as_counts():
    offered = {key for key, sample in SAMPLES.items() if pasted(sample.read()).corpus.may_be_counts}
    assert offered == {"hug", "wo-ai"}


def test_two_rows_are_text_until_the_user_says_otherwise():
    state = pasted("hug 10\npug 5")
    assert (state.corpus.may_be_counts, state.corpus.reads_counts) == (True, False)
    state.corpus.set_reads_counts(True)
    assert rows(state) == COUNTS[:2]


def test_the_choice_of_text_outlasts_an_edit_but_not_a_new_text():
    corpus = pasted(TABLE).corpus
    as_counts = corpus.corpus
    corpus.set_reads_counts(False)
    assert corpus.corpus != as_counts
    corpus.text.replace(0, 0, b"mug 2\n")
    assert not corpus.reads_counts
    corpus.text.set(TABLE.encode())
    assert corpus.corpus == as_counts


def test_a_faulty_row_is_named_with_the_way_out():
    with pytest.raises(TokstudioError, match=r"Line 6 of the corpus .*“mug”.* switch off"):
        rows(pasted(TABLE + "\nmug"))


@pytest.mark.parametrize(("text", "reads_counts"), [(TABLE, True), (TABLE, False), ("hug 10", True)])
def test_a_project_keeps_how_its_text_is_read(text, reads_counts, tmp_path):
    state, reopened = pasted(text), ProjectState({})
    state.corpus.set_reads_counts(reads_counts)
    finish(saving(state.snapshot(), tmp_path / "p.tokstudio"))
    reopened.restore(finish(opening(tmp_path / "p.tokstudio"))[0])
    assert (reopened.corpus.reads_counts, reopened.corpus.corpus) == (reads_counts, state.corpus.corpus)


def test_a_table_in_an_older_project_stays_text(tmp_path):
    finish(saving(pasted(TABLE).snapshot(), tmp_path / "new.tokstudio"))
    with (
        zipfile.ZipFile(tmp_path / "new.tokstudio") as new,
        zipfile.ZipFile(tmp_path / "old.tokstudio", "w") as old,
    ):
        document = json.loads(new.read("project.json"))
        del document["corpus"]["text_kind"]
        for name in new.namelist():
            old.writestr(name, json.dumps(document) if name == "project.json" else new.read(name))
    state = ProjectState({})
    state.restore(finish(opening(tmp_path / "old.tokstudio"))[0])
    assert rows(state) == [(TABLE, 1)]
