"""Makes the manual's pictures again, or only those that are named, such as `count`.

It loads four published tokenizers, and needs a display: `xvfb-run -s "-screen 0 1440x900x24"`.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


def main(names):
    from tokstudio.gui.app import create_application, create_window
    from tokstudio.gui.state.view import CountInput, TabId, WorkspaceId
    from tokstudio.tokenizer.completion import Completion

    application = create_application()
    window = create_window([])
    window.resize(1440, 900)
    session = window.session

    def save(name):
        quiet_since = time.monotonic()
        while time.monotonic() - quiet_since < 1:
            application.processEvents()
            time.sleep(0.005)
            quiet_since = quiet_since if session.is_idle else time.monotonic()
        if name in names or not names:
            window.grab().save(str(PICTURES / f"{name}.png"))

    session.theme.choose("light")
    save("compare")
    session.view.set_workspace(WorkspaceId.BUILD)
    window.workspace.results.open(TabId.VOCABULARY)
    save("build")
    panel = session.panels.shown[0]
    panel.set_completion(Completion(multiple_of=64).with_chatml())
    window.workspace.results.open(TabId.EXPORT)
    save("export")
    session.view.set_workspace(WorkspaceId.LEARN)
    window.workspace.results.open(TabId.REPLAY).go_to(12)
    save("learn")
    session.theme.choose("dark")
    session.view.set_workspace(WorkspaceId.COUNT)
    for panel in session.panels:
        session.remove(panel)
    for name in ("gpt-4o", "gpt-4", "gpt-2", "hf:HuggingFaceTB/SmolLM2-135M-Instruct"):
        session.add_model(name)
    session.project.counted.add([PICTURES.parent])
    session.view.set_count_input(CountInput.FILES)
    save("count")
    window.close()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TOKSTUDIO_CONFIG_DIR=folder, TOKSTUDIO_DATA_DIR=folder)
        main(sys.argv[1:])
