import math

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu

from tests.gui.studio import click
from tokstudio.gui.dialogs.best_segmentations import BestSegmentationsDialog

TEXT = "the newest flower is slower than the widest tower"


def test_dropout_encodes_one_text_in_many_ways_and_a_seed_repeats_one(studio):
    bpe, wordpiece = studio.add("byte-bpe", "wordpiece")
    studio.show_text(TEXT)
    workspace = studio.window.workspace

    def ids(panel):
        studio.settle()
        return studio.session.analysis.result(panel).tokens.ids

    plain, matched = ids(bpe), ids(wordpiece)
    workspace.bar.dropout_switch.setChecked(True)
    workspace.dropout.slider.setValue(40)
    assert ids(bpe) == bpe.tokenizer.encode(TEXT, dropout=0.4, seed=0).ids != plain
    first = ids(bpe)
    click(workspace.dropout.again_button)
    assert ids(bpe) != first
    assert ids(wordpiece) == matched
    workspace.bar.dropout_switch.setChecked(False)
    assert ids(bpe) == plain


@pytest.mark.parametrize("text", ["slower", "slower " * 1000], ids=["short", "long"])
def test_a_unigram_view_lists_its_most_probable_segmentations(studio, text):
    panel = studio.add("unigram")
    studio.show_text(text)
    view = studio.result(panel).view
    view.selectAll()
    QApplication.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(20, 20), QPoint()))
    studio.choose("Most Probable", menu=view.findChild(QMenu))
    studio.until(lambda: studio.dialogs(BestSegmentationsDialog))
    rows, found = (
        studio.dialogs(BestSegmentationsDialog)[0].table.rows,
        panel.tokenizer.nbest(text[:2000].strip(), 10),
    )
    assert [row[0].chips for row in rows] == [each.pieces for each in found]
    assert math.isclose(float(rows[0][1].text), found[0].probability, rel_tol=0.01)


def test_the_slider_of_unigram_answers_from_the_run_and_its_curve_falls(studio):
    panel = studio.add("unigram")
    studio.session.trainer.set_size(panel, panel.run.history.smallest + 20)
    studio.session.trainer.train(panel)
    studio.settle()
    run = panel.run
    studio.session.trainer.set_size(panel, run.history.smallest + 3)
    assert (panel.run, panel.tokenizer.vocab_size) == (run, run.history.smallest + 3)
    sizes = studio.session.chart_data.curves[panel].growth.y
    assert sizes[0] > sizes[-1] == run.history.largest
