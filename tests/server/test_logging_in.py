"""Who gets in, as whom, and to what."""

import asyncio

import asyncssh
import pytest

from jambo_tui.server.networks import network_of
from tests.server.clients import TIMEOUT, until


class OnlyPublicHalf(asyncssh.SSHKeyPair):
    """Offers somebody's public key, and has to sign with another."""

    def __init__(self, theirs, own):
        (self._own,) = asyncssh.load_keypairs([own])
        algorithm, algorithms = theirs.algorithm, theirs.sig_algorithms
        super().__init__(algorithm, algorithm, algorithms, algorithms, theirs.public_data, None)

    def sign(self, data):
        return self._own.sign(data)


class AsksNothing(asyncssh.SSHClient):
    def kbdint_auth_requested(self):
        return ""


async def test_a_public_key_alone_makes_nobody_its_owner(serve, tmp_path):
    host = await serve()
    ada = await host.visit("ada")

    # OpenSSH offers the key, which the server accepts, and then finds that it cannot sign.
    (tmp_path / "copied.pub").write_bytes((tmp_path / "ada.pub").read_bytes())
    (tmp_path / "copied.pub").chmod(0o600)
    offering = ("-v", "-oPubkeyAuthentication=yes", "-i", str(tmp_path / "copied.pub"))
    other = await host.visit("guest", *offering, user="ada", expect="ada already plays here")
    assert b"Server accepts key" in other.output

    forged = OnlyPublicHalf(host.key("ada"), host.key("bo"))
    with pytest.raises(asyncssh.PermissionDenied):
        await host.connect("ada", client_keys=[forged], preferred_auth="publickey")
    connection = await host.connect("ada", client_keys=[forged], client_factory=AsksNothing)
    await host.script("ada", connection, expect="ada already plays here")
    connection = await host.connect("ada", client_keys=[forged, host.key("bo")])
    await (await host.script("ada", connection)).see("Jambo, bo!")

    await ada.do("y", "Against people")  # nobody took over


async def test_a_key_keeps_its_settings_and_its_name(serve):
    host = await serve()
    di = await host.visit("di", user="dina")
    await di.do("s", "Pace", "n", "enter done", "A dá\r", "That name is taken")
    await di.do("escape", "setting", "n", "enter done", "Di\r", "setting")
    await host.wait_until_online("Di")

    host = await serve()  # a restart
    di, ed = await host.visit("di", user="other"), await host.visit("ed", user="DI")
    await di.see("Jambo, Di!")
    await ed.see("Jambo, DI 2!")


async def test_the_menu_invites_a_visitor_without_a_name_of_their_own(serve):
    host = await serve()
    await host.visit("ed")
    di = await host.visit("di", user="root")
    await di.see("Jambo, root!")
    await di.click("choose your own")
    await di.see("know you as root")
    await di.do("Ed\r", "That name is taken", "na\r", "Jambo, Edna!")
    await host.wait_until_online("ed", "Edna")


async def test_nobody_is_called_like_an_ai(serve):
    host = await serve()
    await (await host.visit("di", user="greedy")).see("Jambo, greedy 2!")


async def test_a_private_server_takes_only_the_listed_keys(serve, host, tmp_path):
    listed = tmp_path / "friends"
    listed.write_bytes(host.key("ada").export_public_key())
    await serve(authorized_keys=listed)
    assert (await host.run("ada", "help")).status == 0
    for name in ("bo", "guest"):
        assert "Permission denied (publickey)" in (await host.run(name, "help")).errors

    listed.write_bytes(host.key("bo").export_public_key())
    assert [(await host.run(name, "help")).status for name in ("ada", "bo")] == [255, 0]


async def test_there_is_no_shell_and_no_path(serve):
    host = await serve()
    for command in ("ls", "scp -t .", "replay", "replay ../../host_key", "replay *"):
        outcome = await host.run("ada", command)
        assert outcome.status in (1, 2)
        assert outcome.output == b""
        assert "There is no command" in outcome.errors or "You have no replay" in outcome.errors


async def test_files_and_forwarding_are_refused(serve, tmp_path):
    host = await serve()
    connection = await host.connect("ada")
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_connection("127.0.0.1", host.port)
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_unix_connection(str(tmp_path / "socket"))
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", host.port)
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.start_sftp_client()


async def test_an_agent_is_not_forwarded(serve, tmp_path):
    host = await serve()
    connection = await host.connect("ada", agent_forwarding=True, agent_path=str(tmp_path / "no"))
    await host.script("ada", connection)
    (accepted,) = host.server.access.connections
    assert accepted.get_agent_path() is None


async def test_a_connection_has_one_session(serve):
    host = await serve()
    connection = await host.connect("ada")
    await host.script("ada", connection)
    with pytest.raises(asyncssh.ChannelOpenError, match="one session"):
        await connection.run("help")


async def test_a_connection_that_starts_nothing_is_closed(serve):
    host = await serve(login_seconds=0.5)
    assert (await host.run("ada", options=["-N"])).status == 255
    reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
    assert b"No game was started" in await asyncio.wait_for(reader.read(), TIMEOUT)
    writer.close()


@pytest.mark.parametrize(
    ("limit", "words"), [("max_connections", "is full"), ("max_per_address", "from one address")]
)
async def test_one_connection_too_many_is_told_so(serve, limit, words):
    host = await serve(**{limit: 1})
    connection = await host.connect("ada")
    assert words in (await host.run("bo", "help")).errors
    connection.close()
    await until(lambda: not host.server.access.connections)
    assert (await host.run("bo", "help")).status == 0


def test_the_addresses_of_one_ipv6_subscriber_count_as_one():
    assert network_of("2001:db8::1") == network_of("2001:db8::2:3")
    assert network_of("2001:db8::1") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:192.0.2.1") != network_of("::ffff:192.0.2.2")


async def test_an_idle_visitor_is_logged_out(serve):
    host = await serve(idle_seconds=1)
    ada = await host.visit("ada", expect="")
    await ada.hear("No key was pressed for 1 second")
    assert await ada.status() == 0


@pytest.mark.parametrize(("wish", "method"), [("no", "none"), ("yes", "zlib@openssh.com")])
async def test_the_client_chooses_whether_to_compress(serve, wish, method):
    host = await serve()
    outcome = await host.run("ada", "help", options=["-v", f"-oCompression={wish}"])
    assert outcome.status == 0
    assert outcome.errors.count(f"compression: {method}") == 2  # in both directions


async def test_a_packet_that_inflates_without_bound_ends_its_connection(serve):
    host = await serve()
    connection = await host.connect("ada", compression_algs=["zlib@openssh.com"])
    connection.send_debug("x" * 1_000_000)
    await asyncio.wait_for(connection.wait_closed(), TIMEOUT)
    assert (await host.run("bo", "help")).status == 0
