"""What a café's staff choose: the settings and the logo."""

import io
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageOps

from referee.errors import PictureError
from referee.language import tr
from referee.paths import delete, user_folder, write_whole
from referee.sources.pictures import allow_heic

SECTION = "cafe"
MAX_CAFE_NAME = 40
MAX_PRIZE_WORDS = 50  # characters, for the prize and for when to claim it
_LOGO_PIXELS = 600
_MOST_PIXELS = 50_000_000


@dataclass(frozen=True)
class CafeSettings:
    staff_key: str = "ctrl+shift+q"
    keep_pictures: bool = False
    idle_seconds: int = 45
    card_seconds: int = 180
    name: str = ""
    prize: str = ""
    claim_when: str = ""
    check_names: bool = True
    offer_languages: bool = False

    def __post_init__(self) -> None:
        if min(self.idle_seconds, self.card_seconds) < 10:
            raise ValueError(tr("write 10 or more"))


def read_logo(path: Path) -> Image.Image:
    """A picture at a logo's size, with its transparency."""
    allow_heic()
    try:
        with Image.open(path) as picture:
            if picture.width * picture.height > _MOST_PIXELS:
                raise PictureError(
                    tr("{file} is over 50 megapixels. Save a smaller copy, and use that.", file=path.name)
                )
            picture.draft(None, (_LOGO_PIXELS, _LOGO_PIXELS))
            logo = ImageOps.exif_transpose(picture).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise PictureError(
            tr("{file} cannot be read as a picture. Use a PNG or a JPEG.", file=path.name)
        ) from error
    logo.thumbnail((_LOGO_PIXELS, _LOGO_PIXELS))
    return logo


def kept_logo() -> Image.Image | None:
    try:
        return read_logo(_logo_file())
    except PictureError:
        return None


def keep_logo(logo: Image.Image | None) -> None:
    """A copy is kept, since the picture may be on a stick that staff take away."""
    if logo:
        content = io.BytesIO()
        logo.save(content, "PNG")
        write_whole(_logo_file(), content.getvalue())
    else:
        delete(_logo_file())


def _logo_file() -> Path:
    return user_folder() / "cafe-logo.png"
