"""What lets the same phone back in after a restart: the secret, the phone's own token, and the address."""

import json
import re
import secrets
from dataclasses import asdict, dataclass, field

from referee.errors import newer_version, unreadable
from referee.paths import set_aside, user_folder, write_whole

FILE_NAME = "phone.json"
VERSION = 1
USUAL_PORT = 8443
_LETTERS, _LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 14  # 69 bits, and none that is easily misread


def new_secret() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


@dataclass(frozen=True)
class Pairing:
    """`phone` is empty until one has come. `host` is where it last did, unless the port has changed."""

    secret: str = field(default_factory=new_secret)
    phone: str = ""
    host: str = ""
    port: int = field(default_factory=lambda: USUAL_PORT)


def save_pairing(pairing: Pairing) -> None:
    content = json.dumps({"version": VERSION, **asdict(pairing)})
    write_whole(user_folder() / FILE_NAME, content.encode(), private=True)


def load_pairing() -> Pairing:
    """A new one if there is none. A damaged one costs a new scan, and nothing else."""
    path = user_folder() / FILE_NAME
    try:
        saved = json.loads(path.read_bytes())
        if saved["version"] > VERSION:
            raise newer_version(path)
        pairing = Pairing(saved["secret"], str(saved["phone"]), str(saved["host"]), int(saved["port"]))
        if re.fullmatch(f"[{_LETTERS}]{{{_LENGTH}}}", pairing.secret) and 0 <= pairing.port < 2**16:
            return pairing
    except (FileNotFoundError, NotADirectoryError):
        return Pairing()
    except OSError as error:
        raise unreadable(path, error) from error
    except (ValueError, LookupError, TypeError):
        pass
    set_aside(path)
    return Pairing()
