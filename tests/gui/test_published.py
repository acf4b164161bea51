import pytest
from PySide6.QtTest import QTest

from tests.gui.studio import LEFT, column_of, type_into
from tokstudio.gui.state.view import TabId
from tokstudio.tokenizer.tokenizer import Tokenizer

TEXT = "the newest flower is slower than the widest tower"


@pytest.mark.parametrize(("name", "sentence"), [("gpt-2", "built by merges"), ("t5", "probab")])
def test_a_published_tokenizer_has_dropout_explanations_and_a_vocabulary(studio, real_file, name, sentence):
    panel = studio.session.add_model(real_file(name))
    studio.show_text(TEXT)
    studio.settle()
    workspace, plain = studio.window.workspace, panel.tokenizer.encode(TEXT).ids
    (label,) = [label for label in studio.labels(panel) if "flower" in label]
    QTest.mouseClick(studio.result(panel).view, LEFT, pos=studio.centre_of(panel, label))
    studio.settle()
    assert sentence in workspace.results.tab(TabId.WHY).sentence.text()
    vocabulary = studio.tab(TabId.VOCABULARY)
    type_into(vocabulary.search, "flower")
    studio.settle()
    assert str(panel.tokenizer.encode("a flower").ids[-1]) in column_of(vocabulary.table, "ID")
    workspace.bar.dropout_switch.setChecked(True)
    workspace.dropout.slider.setValue(90)
    studio.settle()
    sampled = studio.session.analysis.result(panel).tokens.ids
    assert sampled == panel.tokenizer.encode(TEXT, dropout=0.9, seed=0).ids != plain


def test_a_panel_gets_a_tokenizer_whose_tables_are_built(studio, real_file):
    panel, built = studio.session.add_model(real_file("t5")), []
    panel.set_tokenizer = lambda tokenizer: built.extend(vars(tokenizer))
    studio.settle()
    unused = vars(Tokenizer("unused", 0))
    assert {"_encoder", "_decode"} <= set(built) - set(unused)
