"""Confirming an email address, and the limits that protect its owner."""

import random
import re

import pytest
from apprise import Apprise

from jambo_tui.page import Refused
from jambo_tui.server.config import is_email_address
from jambo_tui.server.lobby.channels import CODE_SECONDS
from tests.server.club.members import SLOW, members


async def code_for(club, account, address="bo@example.org"):
    club.channels.send_code(account, address)
    (sent,) = await club.take()
    assert sent.address == address
    assert account.name not in re.findall(r"\w+", f"{sent.title} {sent.body}")
    return re.search(r"\d{6}", sent.body)[0]


async def test_only_a_confirmed_address_is_notified(club):
    code = await code_for(club, club.bo)
    await club.lobby.club.challenges.make(club.ada, club.bo, SLOW)
    assert await club.send("email") == []
    await club.channels.confirm(club.bo, f" {code[:3]} {code[3:]}.")
    await club.lobby.club.challenges.make(club.cy, club.bo, SLOW)
    assert await club.send("email") == ["cy challenges you."]


async def test_a_code_is_for_one_player_five_tries_and_half_an_hour(club):
    code = await code_for(club, club.bo)
    with pytest.raises(Refused, match="no longer valid"):
        await club.channels.confirm(club.ada, code)
    for _ in range(5):
        with pytest.raises(Refused, match="not the code"):
            await club.channels.confirm(club.bo, f"{(int(code) + 1) % 10**6:06}")
    with pytest.raises(Refused, match="no longer valid"):
        await club.channels.confirm(club.bo, code)
    code = await code_for(club, club.bo)
    club.ahead = CODE_SECONDS + 1
    with pytest.raises(Refused, match="no longer valid"):
        await club.channels.confirm(club.bo, code)
    assert club.channels.addresses_of(club.bo) == {}


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "",
            "bo",
            "o'bo@example.org",
            "bo@localhost",
            "bo@127.0.0.1",
            "mailto://127.0.0.1/bo@example.org",
        ),
        *("a@example.org,b@example.org", "a@example.org\nBcc: b@example.org"),
        *("Bo <bo@example.org>", "bo@example.org?smtp=127.0.0.1", f"{'b' * 100}@example.org"),
    ],
)
async def test_only_one_bare_address_is_taken(club, typed):
    with pytest.raises(Refused, match="Give one address"):
        club.channels.send_code(club.bo, typed)
    assert await club.take() == []


def test_apprise_reads_every_address_that_is_taken_as_it_was_typed():
    def part(letters, most):
        return "".join(rng.choices(letters, k=rng.randint(1, most)))

    rng, sender = random.Random(1), {"schema": "mailto", "from_addr": "jambo@example.org"}
    typed = [f"{part('aaB1_+-.%', 6)}@{part('aaB1-.', 4)}.{part('aaaB1-', 4)}" for _ in range(3000)]
    taken = [*filter(is_email_address, typed)]
    assert len(taken) > 100
    for address in taken:
        assert Apprise.instantiate(sender | {"targets": [address]}).targets == [(False, address)]


async def test_one_mailbox_gets_few_codes_whoever_asks_and_however_it_is_spelt(club):
    for account, name in zip((club.ada, club.bo, club.cy), ("jo", "J.O", "jo+1"), strict=True):
        await code_for(club, account, f"{name}@example.org")
    with pytest.raises(Refused, match="Too many codes for that address"):
        club.channels.send_code(club.ada, "jo+2@Example.org")
    await code_for(club, club.ada, "ada@example.org")


@pytest.mark.parametrize(("players", "networks", "most"), [(1, 1, 3), (12, 1, 10), (12, 12, 30)])
async def test_few_codes_go_out_however_many_ask(club, players, networks, most):
    accounts = await members(club.lobby, *(f"player {chr(97 + each)}" for each in range(players)))
    refused = 0
    for number in range(36):
        account = accounts[number % players]
        account.network = str(number % networks)
        try:
            club.channels.send_code(account, f"stranger{number}@example.org")
        except Refused:
            refused += 1
    assert len(await club.take()) == most == 36 - refused
