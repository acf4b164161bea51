import threading

import pytest

import tokstudio
from tests.support.slices import slices_of
from tests.support.texts import CORPUS, PROSE
from tokstudio.utils import threads


@pytest.mark.filterwarnings("ignore:Training stopped")
@pytest.mark.parametrize("algorithm", ["byte-bpe", "unigram"])
def test_the_number_of_threads_changes_no_result(algorithm, monkeypatch, tmp_path):
    found = []
    for count in (1, 2, 5):
        monkeypatch.setattr(threads, "THREADS", count)
        with slices_of(50):
            model = tokstudio.train(CORPUS, algorithm, 600)
            ids = model.encode(PROSE, dropout=0.3, seed=1).ids
        found.append((tokstudio.export(model, tmp_path / "out.json").files[0].read_bytes(), ids))
    assert found[0] == found[1] == found[2]


@pytest.mark.parametrize(
    "spread", [threads.in_parallel, lambda function, items: threads.ahead(map(function, items))]
)
def test_an_error_comes_in_its_turn_and_no_thread_is_left(spread, monkeypatch):
    monkeypatch.setattr(threads, "THREADS", 2)
    before, results = threading.active_count(), []
    with pytest.raises(ZeroDivisionError):
        results.extend(spread(lambda number: 12 // number, [1, 2, 3, 4, 0, 6]))
    assert (results, threading.active_count()) == ([12, 6, 4, 3], before)
