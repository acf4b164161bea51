import gc
import time
import weakref

import pytest

from tokstudio.gui.workers import threads


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector(qapp, monkeypatch):
    monkeypatch.setattr(threads, "_THOROUGH_SECONDS", 0)
    collector = threads.GarbageCollector(qapp)
    collector.stop()
    yield collector
    collector.deleteLater()
    gc.enable()


def test_a_full_collection_waits_until_the_program_is_idle(collector):
    cycle = Cycle()
    gc.collect(1)  # It is old from here on.
    old, young = weakref.ref(cycle), weakref.ref(Cycle())
    del cycle
    busy_until = time.process_time() + 0.1
    while time.process_time() < busy_until:
        pass
    collector.timeout.emit()
    assert young() is None
    assert old() is not None
    for _ in range(3):
        collector.timeout.emit()
    assert old() is None


def test_a_busy_job_with_many_new_objects_delays_a_collection_but_not_for_ever(collector, monkeypatch):
    monkeypatch.setattr(threads, "_QUIET_SECONDS", 0)
    parsed = [[] for _ in range(2 * threads._MANY_OBJECTS)]
    young = weakref.ref(Cycle())
    collector.timeout.emit()
    assert young() is not None
    for _ in range(threads._MOST_SKIPPED):
        collector.timeout.emit()
    assert young() is None
    del parsed
