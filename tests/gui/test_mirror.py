"""A Hub mirror in the Add Model dialog."""

import tokstudio
from tests.gui.studio import type_into
from tokstudio.gui.dialogs.add_model import AddModelDialog
from tokstudio.gui.state.settings import Settings
from tokstudio.project.panel import Status


def test_the_mirror_gets_the_token_once_the_box_is_ticked(studio, hub, tmp_path, monkeypatch):
    tokstudio.export(tokstudio.train("low low", merges=1), path := tmp_path / "tokenizer.json")
    hub.repositories["owner/model"] = {path.name: path.read_bytes()}
    hub.logins["owner/model"] = "made-up"
    monkeypatch.setenv("HF_TOKEN", "made-up")
    for consents in (False, True):
        studio.choose("Tokenizers", "Add Model")
        (dialog,) = studio.dialogs(AddModelDialog)
        assert not dialog.sends_token.isChecked()
        dialog.sends_token.setChecked(consents)
        type_into(dialog.name, "owner/model")
        studio.settle()
        assert [panel.status for panel in studio.session.panels] == [Status.READY] * consents
        assert consents or "token was not sent to the mirror" in studio.warning()
        assert ("Bearer made-up" in hub.authorizations) == consents
    studio.session.settings.save()
    assert Settings.load().mirror_gets_token
    studio.choose("Tokenizers", "Add Model")
    (dialog,) = studio.dialogs(AddModelDialog)
    assert dialog.sends_token.isChecked()
    type_into(dialog.mirror, f"{hub.address}/other", confirm=False)
    assert not dialog.sends_token.isChecked()
    dialog.reject()
