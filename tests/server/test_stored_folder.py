"""A data folder that an earlier release wrote must open, whole."""

import shutil

from tests.reference.test_stored_files import RELEASE
from tests.server.clients import until
from tests.server.hosting import TABLE


async def test_its_key_players_and_games_are_all_there(host, serve):
    shutil.rmtree(host.data)
    shutil.copytree(RELEASE / "server", host.data, copy_function=shutil.copyfile)
    for key in (RELEASE / "client-keys").iterdir():
        shutil.copyfile(key, host.folder / key.name)
        (host.folder / f"{key.name}.pub").unlink()
    await serve()

    assert host.server.fingerprint == "SHA256:spLcKazMs2SXjU54K5+5M9TjrCD2yJnPhqS3sGnckmA"
    for name in ("ada", "bo"):
        assert (await host.run(name, "replays")).output.decode().endswith("ada beat bo\n")
    await host.visit("cy", expect="Discard it")
    await host.visit("guest", user="3T345-68YHF", expect="Discard it")
    await host.visit("ada", expect=TABLE)
    await until(lambda: host.game.is_present(1))
    assert (host.game.names, host.game.options[:3]) == (["guest", "ada"], ("YCGH5", True, False))
