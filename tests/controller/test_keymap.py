from pathlib import Path

from jambo_tui.controller import keymap
from jambo_tui.text.key_labels import key_label
from jambo_tui.ui.table.screen import TableScreen

LISTED = [action for action in keymap.ACTIONS if action.section]


def test_every_key_of_the_table_is_bound():
    bound = {key for binding in TableScreen.BINDINGS for key in binding.key.split(",")}
    assert {key.lower() for key in bound} == keymap.KEYS


def test_the_help_has_every_listed_action_under_its_section():
    terms = {page.title: [term for term, _ in page.paragraphs] for page in keymap.HELP_PAGE}
    assert len(terms) == len(keymap.HELP_PAGE), "a section's actions must stand together"
    for action in LISTED:
        assert any(action.label in term for term in terms[action.section]), action.keys


def test_the_manual_names_every_listed_key():
    manual = (Path(__file__).parents[2] / "docs" / "playing.md").read_text(encoding="utf-8")
    assert [each.key for each in LISTED if f"`{key_label(each.key)}`" not in manual] == []
