"""How many logins a turn of a slow game takes, with the defaults.

Two players who are never online together play whole games in plain lines, on a real server. Each
logs in only when the game waits for them, and leaves as soon as it does not. The first game goes
through `ssh`, and the others through asyncssh. Every game is the first of both its players.
"""

import argparse
import asyncio
import re
import statistics
import sys
import tempfile
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path
from unittest import mock

import asyncssh

from jambo_tui.match.setup import Setup
from jambo_tui.opponents import create_opponent
from jambo_tui.plain.dialogue import PROMPT
from jambo_tui.server.limits import Limits
from jambo_tui.server.lobby.challenges import ChallengeTerms
from jambo_tui.server.server import serving
from jambo_tui.server.store.account_rows import key_id

MOST_LOGINS_A_TURN = 1.25
PATIENCE = 120  # seconds
AT_REST = re.compile(rf"{re.escape(PROMPT)}|Waiting for ")


class Lines:
    def __init__(self, process):
        self._process = process

    async def hear(self, pattern):
        reply = b""
        while not re.search(pattern, text := reply.decode(errors="replace")):
            try:
                chunk = await asyncio.wait_for(self._process.stdout.read(65536), PATIENCE)
            except TimeoutError:
                chunk = b""
            if not chunk:
                raise RuntimeError(f"waited in vain for {pattern} after:\n{text}")
            reply += chunk
        return text

    async def type(self, line, pattern=AT_REST):
        self._process.stdin.write(f"{line}\r".encode())
        return await self.hear(pattern)


@asynccontextmanager
async def logged_in(port, key_file, uses_ssh):
    if uses_ssh:
        options = ["IdentityAgent=none", "IdentitiesOnly=yes", "StrictHostKeyChecking=accept-new"]
        options.append(f"UserKnownHostsFile={key_file.parent / 'known_hosts'}")
        process = await asyncio.create_subprocess_exec(
            *("ssh", "-tt", "-F", "/dev/null", "-p", str(port), "-i", key_file),
            *(f"-o{each}" for each in options),
            *("player@127.0.0.1", "plain"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
        try:
            yield Lines(process)
        finally:
            process.stdin.close()
            if process.returncode is None:
                process.terminate()
            await process.wait()
        return
    options = {"known_hosts": None, "config": None, "agent_path": None, "username": "player"}
    async with asyncssh.connect("127.0.0.1", port, client_keys=[key_file], **options) as client:
        yield Lines(await client.create_process("plain", term_type="dumb", encoding=None))


def lines_for(move, decision, by_steps):
    """The AI's bid is taken for the highest, and its pick for the most wanted."""
    if by_steps:
        return [str(move)]
    if move.verb == "bid" and decision.is_free_bid:
        return [f"up to {move.subject}"]
    return [f"prefer {move.subject}", "done"] if decision.kind == "draft" else [str(move)]


async def visit(lines, match, seat, adviser, arguments):
    reply = await lines.type("next", AT_REST if match.has_orders(seat) else r"(?s)1\. save.*\?")
    if not match.has_orders(seat):
        for line in ["guard ask", "rain maker ask"] if arguments.ask else []:
            await lines.type(line)
        await lines.type("save", rf"(?s)Saved.*({AT_REST.pattern})")
    while match.awaited == seat:
        view = match.history[-1].game.view(seat)
        for line in lines_for(adviser.choose(view), view.decision, arguments.ask):
            reply = await lines.type(line)
        if "Yes, " in reply:
            await lines.type("y")
        while match.is_busy or match.history[-1].game.view(seat) == view:
            await lines.hear(AT_REST)


async def play(server, folder, number, arguments):
    """Returns what each login was first asked, and the number of turns."""
    lobby, key_files, accounts = server.sessions.lobby, {}, []
    for name in (f"ada{number}", f"bo{number}"):
        key, key_files[name] = asyncssh.generate_private_key("ssh-ed25519"), folder / name
        key_files[name].touch(0o600)
        key.write_private_key(key_files[name])
        accounts.append(await lobby.accounts.create(key_id(key.public_data), name))
    setup = Setup(tuple(each.player for each in accounts), number)
    challenge = await lobby.club.challenges.make(*accounts, ChallengeTerms(False, 3))
    with mock.patch.object(Setup, "seating", return_value=setup):  # so that runs can be compared
        game = await lobby.club.challenges.accept(challenge, accounts[1])
    game.arrive("benchmark")  # a watcher keeps it in memory, for the AI to look at
    match, reasons = game.match, Counter()
    advisers = [create_opponent(arguments.player, 2 * number + seat) for seat in (0, 1)]
    while (seat := match.awaited) is not None:
        view = match.history[-1].game.view(seat)
        is_new_turn = match.history[-1].move is None or match.history[-1].move.verb == "end"
        back = "back to the own turn" if view.active == seat else view.decision.kind
        reasons["a new turn" if is_new_turn else back] += 1
        async with logged_in(server.port, key_files[game.names[seat]], number == 0) as lines:
            await lines.hear(re.escape(PROMPT))
            await visit(lines, match, seat, advisers[seat], arguments)
        while lobby.activities:
            await asyncio.sleep(0.002)
    game.leave("benchmark")
    assert match.replay.resignation is None
    return reasons, match.history[-1].game.turn


async def measure(arguments):
    reasons, ratios, turns = Counter(), [], 0
    with tempfile.TemporaryDirectory() as name:
        folder, limits = Path(name), Limits(keys_per_second=10_000, workers=1)
        async with serving(folder / "data", "127.0.0.1", 0, limits) as server:
            for number in range(arguments.games):
                logins, length = await play(server, folder, number, arguments)
                reasons, turns = reasons + logins, turns + length
                ratios.append(logins.total() / length)
                client = "ssh" if number == 0 else "asyncssh"
                print(f"game {number} ({client}): {logins.total()} logins, {length} turns")
    print(*(f"{count:6} {reason}" for reason, count in reasons.most_common()), sep="\n")
    mean = statistics.mean(ratios)
    error = 1.96 * statistics.stdev(ratios) / len(ratios) ** 0.5 if ratios[1:] else 0
    print(f"{reasons.total()} logins in {turns} turns: {reasons.total() / turns:.3f} a turn")
    print(
        f"by game: {mean:.3f} [{mean - error:.3f}, {mean + error:.3f}], at most {max(ratios):.2f}"
    )
    return mean


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--player", default="mcts:normal", help="the AI that chooses the moves")
    parser.add_argument("--ask", action="store_true", help="give no orders, and go step by step")
    arguments = parser.parse_args()
    if asyncio.run(measure(arguments)) > MOST_LOGINS_A_TURN and not arguments.ask:
        sys.exit(f"That is more than {MOST_LOGINS_A_TURN}.")


if __name__ == "__main__":
    main()
