"""The ladder of rivals, as a list to choose from."""

from jambo_tui.plain import words
from jambo_tui.plain.choices import ListedChoice
from jambo_tui.plain.dialogue import Dialogue
from jambo_tui.progress.record import PlayerRecord
from jambo_tui.progress.rivals import RIVALS, Rival
from jambo_tui.progress.wording import LADDER_TERMS, chance_against, next_rival_line, standing


async def choose_rival(dialogue: Dialogue, record: PlayerRecord) -> Rival | None:
    dialogue.say(*filter(None, [record.problem]))
    dialogue.say(f"{standing(record)}. {next_rival_line(record)} {LADDER_TERMS}")
    choices = [*(_as_choice(rival, record) for rival in RIVALS), ListedChoice("back", None)]
    rival = await dialogue.choose("Which rival? The weakest comes first.", choices)
    if rival is not None:
        dialogue.say(words.spoken(f"{rival.about} {chance_against(record, rival)}"))
    return rival


def _as_choice(rival: Rival, record: PlayerRecord) -> ListedChoice[Rival | None]:
    against = record.against(rival.opponent)
    results = f"; you won {against.wins} of {against.games}" if against.games else ""
    detail = f"rated {rival.rating}, {rival.style}{results}"
    return ListedChoice(rival.name, rival, detail, rival.opponent)
