"""`tokstudio doctor`, with no display and with a Qt that cannot start."""

import numpy

from tokstudio.cli.app import run
from tokstudio.kernels.native import cache


def test_it_reports_without_a_display(tmp_path, monkeypatch, capsys):
    for variable in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(variable, raising=False)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setattr(cache, "kernel_folder", lambda: tmp_path / "kernels")
    (tmp_path / "kernels").mkdir()
    (tmp_path / "kernels" / "damaged.kernel").write_bytes(b"short")
    assert run(["doctor"]) == 0
    report = capsys.readouterr().out
    assert f"numpy: {numpy.__version__}" in report
    assert "Compiled kernels: 1, in 5 bytes" in report
    assert "compiled again: 1" in report
    assert "Fonts for Latin: " in report
    assert str(tmp_path) not in report


def test_it_says_why_qt_cannot_start(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(cache, "kernel_folder", lambda: tmp_path)
    monkeypatch.setenv("QT_QPA_PLATFORM", "missing-plugin")
    assert run(["doctor"]) == 0
    report = capsys.readouterr().out
    assert "Qt could not start" in report
    assert "missing-plugin" in report


def test_it_does_not_wait_for_a_qt_that_hangs(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(cache, "kernel_folder", lambda: tmp_path)
    monkeypatch.setattr("tokstudio.cli.doctor._QT_SECONDS", 0.5)
    (tmp_path / "sitecustomize.py").write_text("import time; time.sleep(600)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert run(["doctor"]) == 0
    assert "Qt could not start" in capsys.readouterr().out
