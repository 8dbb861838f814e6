"""The server's own SSH key."""

from pathlib import Path

import asyncssh

from jambo_tui.page import Refused
from jambo_tui.server.store import homes

HOST_KEY_FILE = "host_key"


def host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        draft = path.with_suffix(".tmp")
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        draft.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        homes.publish(draft, path)
    path.chmod(0o600)
    try:
        return asyncssh.read_private_key(path)
    except ValueError:
        advice = "restore it, or delete it to get a new one"
        raise Refused(f"{path} is not a private key; {advice}") from None
