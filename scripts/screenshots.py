"""Makes the manual's pictures again, or only those that are named, such as `count`.

It loads four published tokenizers, and needs a display: `xvfb-run -s "-screen 0 1440x900x24"`.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
SMOLLM2 = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"


def with_palette(image):
    """The image in 256 colours, which takes a third of the bytes."""
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    colours, counts = np.unique(np.frombuffer(image.constBits(), np.uint32), return_counts=True)
    channels = colours.view(np.uint8).reshape(-1, 4).astype(float)
    palette, errors = [], np.full(len(colours), 1e6)
    for _ in range(256):
        worst = np.argmax(errors * counts)
        palette.append(int(colours[worst]))
        errors = np.minimum(errors, ((channels - channels[worst]) ** 2).sum(axis=1))
    return image.convertToFormat(QImage.Format.Format_Indexed8, palette)


def main(names, folder):
    from tokstudio.adapt.adaptation import AdaptationKind, AdaptationOptions
    from tokstudio.cli import sample
    from tokstudio.corpus.samples import first_text
    from tokstudio.gui.app import create_application, create_window
    from tokstudio.gui.dialogs.tokenize_corpus import TokenizeDialog
    from tokstudio.gui.state.view import CountInput, TabId, WorkspaceId
    from tokstudio.tokenizer.completion import Completion

    application = create_application()
    window = create_window([])
    session, results = window.session, window.workspace.results

    def wait():
        quiet_since = time.monotonic()
        while time.monotonic() - quiet_since < 1:
            application.processEvents()
            time.sleep(0.005)
            quiet_since = quiet_since if session.is_idle else time.monotonic()

    def save(name, widget=window):
        wait()
        if name in names or not names:
            with_palette(widget.grab().toImage()).save(str(PICTURES / f"{name}.png"))

    def show_only(*models):
        for panel in session.panels:
            session.remove(panel)
        return [session.add_model(name) for name in models]

    window.resize(1440, 900)
    session.theme.choose("light")
    save("compare")
    session.view.set_workspace(WorkspaceId.BUILD)
    results.open(TabId.VOCABULARY)
    save("build")

    window.resize(1280, 760)
    sweep = results.open(TabId.SWEEP)
    sweep.run_button.click()
    wait()
    sweep.table.selectRow(2)
    save("sweep")

    session.panels.shown[0].set_completion(Completion(multiple_of=64).with_chatml())
    export = results.open(TabId.EXPORT)
    save("export")

    # A finished job would show the full path of its folder.
    export.tokenize_button.click()
    wait()
    dialog = window.findChild(TokenizeDialog)
    dialog.form.folder.setText("shards")
    dialog.resize(dialog.width(), dialog.minimumSizeHint().height())
    save("shards", dialog)
    dialog.close()

    session.corpus.set_text(b"low 5\nlower 2\nnewest 6\nwidest 3")
    session.text.set(b"lowest")
    session.view.set_workspace(WorkspaceId.LEARN)
    session.view.choose(session.panels.shown[1])
    window.resize(1440, 900)
    wait()
    results.open(TabId.REPLAY).go_to(1)
    save("learn")

    session.text.set(first_text().encode())
    session.view.set_workspace(WorkspaceId.BUILD)
    (base,) = show_only(SMOLLM2)
    session.corpus.use_sample("chinese")
    wait()
    window.resize(1280, 760)
    session.adapt(base, AdaptationKind.EXTEND)
    wait()
    (extended,) = session.panels.adapted
    session.adapter.set_options(extended, AdaptationOptions.of("Han", False))
    wait()
    session.adapter.set_size(extended, base.tokenizer.vocab_size + 1000)
    save("extend")

    window.resize(1440, 900)
    session.theme.choose("dark")
    session.view.set_workspace(WorkspaceId.COUNT)
    show_only("gpt-4o", "gpt-4", "gpt-2", SMOLLM2)
    sample.command(folder / "samples")
    session.project.counted.add([folder / "samples"])
    session.view.set_count_input(CountInput.FILES)
    save("count")
    window.close()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TOKSTUDIO_CONFIG_DIR=folder, TOKSTUDIO_DATA_DIR=folder)
        main(sys.argv[1:], Path(folder))
