"""Makes the manual's pictures again. It needs a display: `xvfb-run -s "-screen 0 1440x900x24"`."""

import os
import tempfile
import time
from pathlib import Path

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


def main():
    from tokstudio.gui.app import create_application, create_window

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
    window.close()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TOKSTUDIO_CONFIG_DIR=folder, TOKSTUDIO_DATA_DIR=folder)
        main()
