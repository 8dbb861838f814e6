"""What a typed line means on the pages around the table."""

import pytest

from jambo_tui.paths import Home
from jambo_tui.settings import SettingsFile
from tests.plain.consoles import choices_in, play, run, saved


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["name", "quit"], "quit"),
        (["name is", "seed 3"], "seed 3"),
        (["name is Player", "Bo"], "Bo"),
        (["name is Bo", "tutor"], "Bo"),
        (["name Isa"], "Isa"),
    ],
)
async def test_a_name_is_what_was_typed_for_it(lines, name):
    await run(["settings", *lines])
    assert SettingsFile(Home.of_user().settings).current.name == name


async def test_a_date_that_is_refused_is_asked_for_again():
    replies = (await run(["daily", "earlier", "soon", "", "earlier", "1", "2026-03-01"])).replies
    assert replies[3].endswith("An empty line goes back.\n")
    assert choices_in(replies[4])[0].startswith("play")
    assert "The daily deal of Sunday, 1 March 2026." in replies[7]


async def test_the_themes_are_a_list_of_their_own_that_leads_back_to_the_puzzles():
    replies = (await run(["puzzles", "theme", "back", "theme", "1", "menu"], None, False)).replies
    assert choices_in(replies[2]) == [*choices_in(replies[1])[2:-2], "back"]
    assert "Rated puzzle." in replies[5]
    assert choices_in(replies[3]) == choices_in(replies[6]) == choices_in(replies[1])


@pytest.mark.parametrize(("answer", "is_over"), [("yes", True), ("no", False)])
async def test_a_question_at_the_table_takes_yes_and_no(answer, is_over):
    assert "is not a choice" not in (await play(["resign", answer])).text
    assert saved().finished == is_over
