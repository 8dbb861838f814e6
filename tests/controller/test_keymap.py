from pathlib import Path

from jambo_tui.controller import keymap
from jambo_tui.text.notation import key_label

LISTED = [action for action in keymap.ACTIONS if action.section]


def test_the_help_has_every_listed_action_under_its_section():
    terms = {page.title: [term for term, _ in page.paragraphs] for page in keymap.HELP_PAGE}
    assert len(terms) == len(keymap.HELP_PAGE), "a section's actions must stand together"
    for action in LISTED:
        assert any(action.label in term for term in terms[action.section]), action.keys


def test_the_manual_names_every_listed_key():
    manual = (Path(__file__).parents[2] / "docs" / "playing.md").read_text(encoding="utf-8")
    assert [each.key for each in LISTED if f"`{key_label(each.key)}`" not in manual] == []
