from tests.gui.studio import click, column_of
from tokstudio.gui.state.view import TabId
from tokstudio.tokenizer.completion import Completion


def test_a_finding_opens_its_pieces_until_the_list_is_cleared(studio):
    panel = studio.add("byte-bpe")
    panel.set_completion(Completion({"eos_token": "<e>", "pad_token": "<e>"}, special_tokens=("<e>",)))
    vocabulary = studio.tab(TabId.VOCABULARY)
    vocabulary.search.setText("tower")
    click(studio.tab(TabId.AUDIT).buttons["roles"])
    studio.settle()
    assert studio.window.workspace.results.current is TabId.VOCABULARY
    assert column_of(vocabulary.table, "Piece") == ["<e>"]
    click(vocabulary.finding)
    studio.settle()
    assert len(vocabulary.table.rows) == panel.tokenizer.vocab_size
    assert not vocabulary.finding.isVisible()


def test_the_audit_follows_the_export_settings_and_the_corpus_switch(studio):
    def checks():
        studio.settle()
        return {line[1].text: line[2].text for line in tab.saved_tables()["Audit"].rows}

    panel = studio.add("byte-bpe")
    tab = studio.tab(TabId.AUDIT)
    assert "unused" in checks()
    panel.set_chat_template("{{ '<|start|>' }}")
    assert checks()["roles"] == "error"
    tab.uses_corpus.click()
    assert "unused" not in checks()
    panel.set_completion(Completion({"eos_token": "<gone>"}))
    studio.settle()
    assert "<gone>" in tab.notice.text()
