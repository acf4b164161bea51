"""Makes the manual's pictures again. It loads four published tokenizers.

It needs a display: `xvfb-run -s "-screen 0 1440x900x24"`.
"""

import os
import tempfile
import time
from pathlib import Path

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


def main():
    from tokstudio.corpus.samples import SAMPLES
    from tokstudio.gui.app import create_application, create_window
    from tokstudio.gui.state.view import TabId, WorkspaceId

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
        window.grab().save(str(PICTURES / f"{name}.png"))

    session.theme.choose("light")
    save("compare")
    session.view.set_workspace(WorkspaceId.BUILD)
    window.workspace.results.open(TabId.VOCABULARY)
    save("build")
    session.view.set_workspace(WorkspaceId.LEARN)
    window.workspace.results.open(TabId.REPLAY).go_to(12)
    save("learn")
    session.theme.choose("dark")
    session.view.set_workspace(WorkspaceId.COUNT)
    for panel in session.panels:
        session.remove(panel)
    for name in ("gpt-4o", "gpt-4", "gpt-2", "xlm-r"):
        session.add_model(name)
    session.text.set("\n".join(SAMPLES["mixed"].read().splitlines()[:9]).encode())
    save("count")
    window.close()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TOKSTUDIO_CONFIG_DIR=folder, TOKSTUDIO_DATA_DIR=folder)
        main()
