import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.gui.studio import LEFT, click, pick
from tokstudio.gui.chat.document import MOST_MESSAGES, ChatDocument, looks_like_request
from tokstudio.gui.state.view import CountInput, Mode, WorkspaceId
from tokstudio.gui.tokens.view import MARGIN

TEMPLATE = (
    "{% for each in messages %}<{{ each.role }}>\n{{ each.content }}\n{% endfor %}"
    "{% if add_generation_prompt %}<assistant>{% endif %}"
)
SIMPLE = {"messages": [{"role": "user", "content": "the tower"}]}
ANTHROPIC = {
    "model": "claude",
    "system": [{"type": "text", "text": "Be brief.", "cache_control": {"type": "ephemeral"}}],
    "tools": [{"name": "look", "input_schema": {"type": "object"}}],
    "messages": [
        {
            "role": "user",
            "content": [{"type": "image", "source": {}}, {"type": "text", "text": "a\r\nb\xa0"}],
        },
        {"role": "assistant", "content": [{"type": "tool_use", "id": "1", "name": "look", "input": {}}]},
    ],
}


class Chat:
    def __init__(self, studio):
        self.studio, self.session, workspace = studio, studio.session, studio.window.workspace
        self.page, self.form, self.cards = (
            workspace.chat_page,
            workspace.chat_page.form,
            workspace.chat_grid.cards,
        )
        self.session.view.set_workspace(WorkspaceId.COUNT)
        self.session.view.set_count_input(CountInput.CHAT)

    @property
    def request(self):
        return json.loads(self.session.project.chat.request.data)

    def show(self, request):
        self.session.set_chat((request if isinstance(request, str) else json.dumps(request)).encode())
        self.studio.settle()

    def add(self, template=TEMPLATE):
        panel = self.studio.add("byte-bpe")
        panel.set_chat_template(template)
        self.studio.settle()
        return panel, self.cards[panel]


@pytest.fixture
def chat(studio):
    return Chat(studio)


def shown(card, is_overhead=None):
    chips = [(rect.label, rect.chip) for row in card.tokens.view.rows for rect in row.rects]
    return "".join(
        label for label, chip in chips if is_overhead in (None, card.tokens.source.is_overhead(chip))
    )


def test_each_card_shows_its_own_rendering_with_the_overhead_apart(chat):
    (panel, card), (_, other) = chat.add(), chat.add("[{{ messages[0].content }}]")
    chat.show(SIMPLE)
    assert (shown(card, False), shown(card, True)) == ("the tower", "<user>\n\n<assistant>")
    assert shown(other) == "[the tower]"
    total, content = map(panel.tokenizer.count, (shown(card), "the tower"))
    assert card.total.text() == f"{total} tokens"
    assert card.legend.labels == (f"{content} content", f"{total - content} overhead")
    assert chat.session.prices.tallies[CountInput.CHAT].by_panel[panel].requests == [total]
    QTest.mouseClick(chat.page.generation_prompt, LEFT, pos=QPoint(8, 10))
    chat.studio.settle()
    assert shown(card) == "<user>\nthe tower\n"


def test_three_cards_leave_no_cell_of_their_grid_empty(chat):
    chat.studio.window.resize(1280, 720)
    first, second, third = (chat.cards[each].geometry() for each in chat.studio.add(*["character"] * 3))
    assert (first.top(), first.bottom(), second.left()) == (second.top(), third.bottom(), third.left())


def test_selecting_and_copying_use_the_cards_own_text(chat):
    (panel, card), (_, other) = chat.add("{{ messages[0].content }}!"), chat.add()
    chat.show(SIMPLE)
    view = card.tokens.view
    QTest.mouseClick(view, LEFT, pos=QPoint(MARGIN + 5, view.rows[0].y + 12))
    assert (card.total.text(), "selected" in other.total.text()) == ("1 selected", False)
    assert "the" in chat.studio.window.status_bar.subject.text()
    assert (chat.session.view.selection, chat.session.view.workspace) == (None, WorkspaceId.COUNT)
    view.selectAll()
    view.copy(Mode.IDS)
    chat.studio.settle()
    assert json.loads(QGuiApplication.clipboard().text()) == panel.tokenizer.encode("the tower!").ids
    chat.show({"messages": [{"role": "user", "content": "dog\n" * 500 + "fox"}]})
    QTest.keyClick(view, Qt.Key.Key_End)
    assert (shown(card).endswith("fox!"), shown(other).startswith("<user>")) == (True, True)
    chat.show(SIMPLE)
    assert shown(card) == "the tower!"


def test_messages_are_added_reordered_and_removed_with_undo(chat):
    QTest.keyClicks(chat.form.cards[0].editors[0], "one")
    click(chat.form.add_button)
    QTest.keyClicks(QGuiApplication.focusObject(), "two")
    pick(chat.form.cards[1].role, 0)
    click(chat.form.cards[1].up_button)
    both = [{"role": "system", "content": "two"}, {"role": "user", "content": "one"}]
    assert chat.request == {"messages": both}
    assert chat.form.cards[0].down_button.hasFocus()
    click(chat.form.cards[0].remove_button)
    assert chat.request == {"messages": both[1:]}
    chat.session.removals.undo()
    assert (chat.request, len(chat.form.cards)) == ({"messages": both}, 2)


def test_a_long_chat_appears_whole_and_its_editors_fit_their_text(chat):
    messages = [{"role": "user", "content": f"line {number}\n" * number} for number in range(7)]
    chat.show({"system": "Be brief.", "messages": messages})
    chat.studio.until(lambda: len(chat.form.cards) == 8 and chat.form.cards[7].isVisible())
    editors = [card.editors[0] for card in chat.form.cards]
    chat.studio.until(lambda: editors[6].height() > editors[3].height())
    chat.form.cards[6].down_button.click()
    chat.form.cards[1].remove_button.click()
    assert chat.request["messages"] == [*messages[1:5], messages[6], messages[5]]
    assert editors[6].accessibleName() == "Message 6"
    chat.studio.settle()
    assert sorted(chat.form.cards, key=lambda card: card.y()) == chat.form.cards


def test_the_form_keeps_all_that_it_does_not_show(chat):
    _, card = chat.add()
    QGuiApplication.clipboard().setText(pasted := json.dumps(ANTHROPIC))
    chat.form.cards[0].editors[0].paste()
    chat.studio.settle()
    assert chat.session.project.chat.request.data == pasted.encode()
    assert [each.note.text() for each in chat.form.cards[1:]] == [
        "Also in the JSON: image",
        "Also in the JSON: tool_use",
    ]
    assert "image in message 1" in chat.page.uncounted.text()
    assert "tools" in card.uncounted.text()
    assert (card.total.text()[0], card.basis.text()) == ("≥", "Estimate")
    for each in chat.form.cards[:2]:
        QTest.keyClicks(each.editors[0], "X")
    assert chat.request == json.loads(pasted.replace("Be brief", "XBe brief").replace('"a\\r', '"Xa\\r'))


def test_invalid_json_is_shown_with_its_line(chat):
    _, card = chat.add()
    chat.show(SIMPLE)
    chat.show('{"messages": [\n{"role": "user"},\n{"role" "user"}\n]}')
    assert "line 3" in chat.page.problem.text()
    assert (chat.page.editor.isVisible(), card.tokens.isVisible(), card.total.text()) == (True, False, "")
    click(chat.page.line_button)
    assert chat.page.editor.textCursor().selectedText() == '{"role" "user"}'
    chat.session.removals.undo()
    chat.studio.settle()
    assert (chat.page.problem.isVisible(), card.tokens.isVisible()) == (False, True)


def test_a_template_comes_from_a_file_and_its_error_stays_in_its_card(chat, tmp_path):
    (_, card), (_, other) = chat.add(None), chat.add()
    chat.show(SIMPLE)
    assert card.notice.text() == "This tokenizer has no chat template."

    def load(content):
        (path := tmp_path / "template").write_bytes(content.encode())
        click(card.load_button)
        chat.studio.pick_file(path)

    load('{"model_max_length": {"a": {}}}')
    assert "does not hold one chat template" in chat.studio.warning()
    load("\ufeff{{ raise_exception('No users here') }}\r\n")
    assert ("No users here" in card.notice.text(), other.tokens.isVisible()) == (True, True)
    load(json.dumps({"chat_template": "({{ messages[0].content }})"}))
    assert (shown(card), card.basis.text()) == ("(the tower)", "Your template")


def test_a_slow_template_leaves_the_window_free_and_no_earlier_count_in_view(chat):
    _, card = chat.add("{{ messages[0].content }}{{ 9 ** (9 ** (7 + messages | length)) if messages[1] }}")
    chat.show(SIMPLE)
    chat.session.set_chat(json.dumps(SIMPLE["messages"] * 2).encode())
    chat.studio.until(lambda: not card.total.text())
    assert card.notice.text() == "Counting…"


def test_a_request_in_the_text_can_be_counted_as_a_chat(studio):
    offer = studio.window.workspace.chat_offer
    assert not offer.isVisible()
    studio.session.text.set(data := json.dumps(SIMPLE).encode())
    click(offer.button)
    assert (studio.session.project.chat.request.data, studio.session.text.data) == (data, data)
    assert studio.window.workspace.chat_page.form.cards[0].editors[0].toPlainText() == "the tower"
    assert not any(map(looks_like_request, (b'{"name": "Ann", "role": "admin"}', b'Say {"role": "user"}')))


def test_a_dropped_chat_is_kept_in_the_project_and_its_autosave(chat, open_studio, tmp_path):
    chat.add()
    (path := tmp_path / "request.json").write_text(json.dumps(ANTHROPIC), encoding="utf-8-sig")
    chat.studio.drop(chat.page.generation_prompt, path)
    chat.session.project.chat.set_generation_prompt(False)
    before = chat.session.project.snapshot().chat
    assert chat.request == ANTHROPIC
    chat.studio.window.close()
    later = open_studio()
    later.window.store.start([])
    later.until(lambda: not later.window.store.is_opening)
    later.settle()
    assert later.session.project.snapshot().chat == before
    assert [panel.completion.chat_template for panel in later.session.panels] == [TEMPLATE]
    (card,) = later.window.workspace.chat_grid.cards.values()
    assert shown(card).startswith("<system>\nBe brief.")
    later.window.store.begin_new()
    assert later.session.project.chat.request.data == b""


def test_a_request_too_long_for_the_form_is_shown_as_json(chat):
    chat.show(SIMPLE["messages"] * (MOST_MESSAGES + 1))
    assert (chat.page.editor.isVisible(), chat.page.problem.isVisible()) == (True, False)


def test_half_a_surrogate_pair_survives_the_form():
    data = b'[{"role": "user", "content": "\\ud83d"}]'
    assert json.loads(ChatDocument.of(data).to_json()) == json.loads(data)
