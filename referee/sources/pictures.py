"""Still pictures, however a camera or an editor saved them."""

import io
import os
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from referee.arrays import Array, Image
from referee.errors import PictureError, cause_of
from referee.language import later, number, tr

MAX_MEGAPIXELS = 120
MAX_SIDE = 30_000
MAX_MEGABYTES = 500
SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif", ".avif", ".tif", ".tiff", ".bmp", ".gif"}
)
# Pillow knows many more, and hands some to other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF", "PPM")
_TOO_LARGE = later(
    "The limits are {megapixels} megapixels and {pixels} pixels a side: save a smaller copy.",
    megapixels=MAX_MEGAPIXELS,
    pixels=MAX_SIDE,
)

_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")


def allow_heic() -> bool:
    """False in the app, which leaves the library out since its wheel is under the GPL."""
    try:
        import pillow_heif
    except ImportError:
        return False
    pillow_heif.register_heif_opener()
    return True


class NotAPictureError(PictureError):
    """Pillow does not recognise the file."""


class LargeFrameError(PictureError):
    """A frame from the network is past a limit, and so the next one will be too."""


def file_size(path: Path) -> int:
    """The size of a readable file that is not empty."""
    try:
        if path.is_dir():
            raise PictureError(tr("{path} is a folder. Name a file inside it.", path=path))
        size = path.stat().st_size
        if size:
            path.open("rb").close()
    except FileNotFoundError as error:
        raise PictureError(
            tr("There is no file {path}. Check the name and the folder.", path=path)
        ) from error
    except (OSError, ValueError) as error:
        raise PictureError(
            tr(
                "Cannot read {path}: {cause}. Check the name and your right to read it.",
                path=path,
                cause=cause_of(error),
            )
        ) from error
    if not size:
        raise PictureError(tr("{path} is empty. Copy or save it again.", path=path))
    return size


def read_picture(path: str | os.PathLike[str]) -> Image:
    """The picture upright, in 8-bit BGR, on a plain ground where it was transparent."""
    path = Path(path)
    if file_size(path) > MAX_MEGABYTES * 1e6:
        raise PictureError(
            tr(
                "{path} is over {most} MB, too large for a picture. Save a smaller copy.",
                path=path,
                most=MAX_MEGABYTES,
            )
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            return _decode(path.read_bytes(), path)
    except PictureError:
        raise
    except UnidentifiedImageError as error:
        raise NotAPictureError(
            tr(
                "{path} is not a picture, or is damaged. Use a JPEG, PNG, WebP, HEIC, TIFF or BMP file.",
                path=path,
            )
        ) from error
    except (Pillow.DecompressionBombError, MemoryError) as error:
        raise PictureError(tr("{path} is too large. {limits}", path=path, limits=_TOO_LARGE)) from error
    except Exception as error:  # The decoders raise a dozen unrelated types for a damaged file.
        raise PictureError(tr("{path} is cut short or damaged. Copy or save it again.", path=path)) from error


def _decode(content: bytes, path: Path) -> Image:
    if not allow_heic() and content[4:12] in _HEIC_BRANDS:
        raise PictureError(
            tr("{path} is a HEIC picture, which this app cannot read. Save it as a JPEG.", path=path)
        )
    Pillow.init()
    picture = Pillow.open(io.BytesIO(content), formats=[name for name in _FORMATS if name in Pillow.OPEN])
    width, height = picture.size
    if width * height > MAX_MEGAPIXELS * 1e6 or max(width, height) > MAX_SIDE:
        raise PictureError(
            tr(
                "{path} is too large at {width} x {height}. {limits}",
                path=path,
                width=width,
                height=height,
                limits=_TOO_LARGE,
            )
        )
    picture.load()
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith(("I", "F")):
        return cv2.cvtColor(_eight_bit(np.asarray(picture)), cv2.COLOR_GRAY2BGR)
    if picture.has_transparency_data:
        return _flattened(picture.convert("RGBA"))
    return _bgr(picture)


def decode_frame(content: bytes, max_side: int) -> Image:
    """A JPEG from the network. Its size is checked before any of it is decoded."""
    try:
        picture = JpegImageFile(io.BytesIO(content))
        if max(picture.size) <= max_side:
            return _bgr(picture)
    except Exception as error:  # As for a file, a damaged one raises any of a dozen types.
        raise PictureError(tr("The frame is not a whole JPEG picture.")) from error
    raise LargeFrameError(tr("The frame is over {max_side} pixels a side.", max_side=number(max_side)))


def _bgr(picture: Pillow.Image) -> Image:
    rgb = picture if picture.mode == "RGB" else picture.convert("RGB")
    return cv2.cvtColor(np.asarray(rgb), cv2.COLOR_RGB2BGR)


def _eight_bit(grey: Array) -> Array:
    """Deep grey comes as 0-1, or as 8 to 16 bits in a wider number. Pillow would clip it at 255."""
    grey = np.nan_to_num(grey.astype(np.float32), posinf=0, neginf=0).clip(0)
    brightest = float(grey.max())
    white = next((top for top in (1, 255, 4095, 65535) if brightest <= top), brightest)
    return cv2.convertScaleAbs(grey, alpha=255 / white)


def _flattened(picture: Pillow.Image) -> Image:
    """Laid on white, unless what it shows is itself nearly all white."""
    sample = np.asarray(picture.resize((64, 64), Pillow.Resampling.NEAREST))
    shown = sample[sample[..., 3] > 127][:, :3]
    is_pale = len(shown) > 0 and (shown.min(axis=1) > 215).mean() > 0.9
    ground = Pillow.new("RGB", picture.size, "black" if is_pale else "white")
    ground.paste(picture, mask=picture)
    return _bgr(ground)


def fitted(image: Image, width: int, height: int) -> Image:
    """At the given size with its shape kept, and its edge drawn out to fill the rest."""
    if image.shape[:2] == (height, width):
        return image
    scale = min(width / image.shape[1], height / image.shape[0])
    size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    left, top = (width - size[0]) // 2, (height - size[1]) // 2
    scaled = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    return cv2.copyMakeBorder(
        scaled, top, height - size[1] - top, left, width - size[0] - left, cv2.BORDER_REPLICATE
    )
