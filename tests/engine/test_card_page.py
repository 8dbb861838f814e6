import runpy
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def test_the_card_table_is_current():
    page = runpy.run_path(str(DOCS / "make_cards.py"))["page"]()
    assert (DOCS / "cards.md").read_text(encoding="utf-8") == page, "run python docs/make_cards.py"
