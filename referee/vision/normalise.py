"""The network's input. Training and play must prepare a picture in the same way."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from referee.arrays import Array, Colour, Image, colour_of, median
from referee.vision.limits import limits

Box = tuple[slice, slice]

CHANNELS = 5
_RING = 6  # pixels
_SET_COLOUR = 0.005  # the share of a set that one bin of its colours holds, at least
_LAMPS = 1.12 ** np.array([0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5])
_SHADES = np.exp(np.linspace(0, -limits.hard_shadow, 5))
_RARE = -0.5  # a likeness to the table: under 1% of the border has such a colour
_USUAL_CONTRAST = 0.9
_BLUR = np.ones((5, 5), np.uint8)
_BURNT_OUT = 240  # a grey level
_SOLID = 0.9  # of an outline, or of its hull
_WHITE, _PALE = 0.8, 0.6  # of the brightest level in view
_TINT = np.array([30, 85, 215], np.float32)  # The network is surest of reds.
_HUES, _TONES = 36, 24  # bins
# From the channels' logarithms to two hues and a lightness, in bins.
_TO_BINS = np.array([[0, -8, 8, _HUES / 2], [8, -4, -4, _HUES / 2], [1.2, 1.2, 1.2, _TONES / 2]], np.float32)
_LAST_BINS = (_HUES - 1, _HUES - 1, _TONES - 1)
_TO_INDEX = np.array([[_HUES * _TONES, _TONES, 1]], np.float32)


class Normalised(NamedTuple):
    """`channels` come first, as the network takes them. `bins` are the pixels' colours, by `logarithms`."""

    channels: Array
    bins: Array
    logarithms: Array


class SetColours(NamedTuple):
    """Those that a set had when it was last seen whole, and the log `odds` that they give a pixel."""

    colours: Sequence[Colour] = ()
    odds: float = limits.known_colour_odds

    def as_a_last_resort(self) -> "SetColours":
        """A hard shadow puts a set in two lights. But a thick piece's walls have the darker colours too."""
        shaded = np.multiply.outer(_SHADES, self.colours).reshape(-1, 3)
        return SetColours([colour_of(each) for each in shaded], limits.lost_colour_odds)


def _logarithms(image: Image) -> Array:
    """A lookup table of each channel's, less its median, so that neither exposure nor lamp matters."""
    sample = image[::8, ::8].reshape(-1, 3)
    # The floor keeps the noise in black pieces down. It follows the exposure.
    floor = max(4.0, 0.12 * float(np.sort(sample, axis=None)[sample.size * 19 // 20]))
    logs = 2 * np.log(np.arange(256, dtype=np.float32) + np.float32(floor))
    table = logs[:, None, None] - logs[median(sample)]
    # A washed-out picture is given its contrast back.
    boldest = np.sort(np.abs(cv2.LUT(sample[None], table)), axis=None)[-1 - sample.size // 300]
    return table * np.float32(np.clip(_USUAL_CONTRAST / (boldest + 1e-6), 1, 3))


def _colour_bins(logs: Array) -> Array:
    bins = cv2.min(cv2.convertScaleAbs(cv2.max(cv2.transform(logs, _TO_BINS), (0, 0, 0))), _LAST_BINS)
    return cv2.transform(bins.astype(np.float32), _TO_INDEX).astype(np.intp)


def _histogram(index: Array) -> Array:
    counts = np.bincount(index.ravel(), minlength=_HUES * _HUES * _TONES).astype(np.float32)
    return cv2.GaussianBlur(counts.reshape(_HUES, _HUES, _TONES), (3, 3), 0.6) / np.float32(
        max(1, index.size)
    )


def _round_the_border(index: Array) -> Array:
    """Each colour's share on the second of the four sides: what lies along only one may be a piece."""
    top, bottom, left, right = map(
        _histogram, (index[:_RING], index[-_RING:], index[:, :_RING], index[:, -_RING:])
    )
    larger = np.minimum(np.maximum(top, bottom), np.maximum(left, right))
    return np.maximum(larger, np.maximum(np.minimum(top, bottom), np.minimum(left, right)))


def _like_the_table(index: Array, inner: Box | None) -> list[Array]:
    """How common each pixel's colour is round the border, where the table shows: as it is, and in any shade.

    This histogram backprojection learns the table afresh in every view, whatever its pattern or its light.
    """
    # A mat, a tray or the table itself may end before the view does.
    shares = _round_the_border(index[inner] if inner and min(index[inner].shape) > 4 * _RING else index)
    in_any_shade = np.repeat(np.log1p(300 * shares.sum(axis=2)), _TONES)
    as_it_is = np.log1p(600 * cv2.GaussianBlur(shares.reshape(-1, _TONES), (3, 1), 0.6))
    return [(each / 2.5 - 1).take(index) for each in (as_it_is, in_any_shade)]


def set_colour_odds(picture: Normalised, is_piece: Array, known: SetColours) -> Array:
    """Log odds for each pixel that has these pieces' colour or a `known` one, and not the table's."""
    index, is_unlike = picture.bins, picture.channels[3] < _RARE
    odds = limits.set_colour_odds * (_histogram(index[is_piece]) / _SET_COLOUR).clip(0, 1)
    if known.colours:
        # The lamp may have changed since: take the light in which most of them are in view.
        relit = np.multiply.outer(_LAMPS, known.colours).clip(0, 255).astype(np.uint8)
        bins = _colour_bins(cv2.LUT(relit, picture.logarithms))
        shares = _histogram(bins[_histogram(index[is_unlike]).take(bins).sum(axis=1).argmax()])
        odds = np.maximum(odds, known.odds * (shares / _SET_COLOUR).clip(0, 1))
    return odds.take(index) * is_unlike


def odds_against_the_table(picture: Normalised) -> Array:
    """Log odds that each pixel is not table in any shade, by its colour alone."""
    return -6 * (picture.channels[4] - _RARE)


def _white_cores(image: Image, least: float) -> Array | None:
    """The solid parts that are so bright, unless they are specks or the table. A pale print has none."""
    cores = cv2.erode(cv2.inRange(image, (least,) * 3, (255,) * 3), _BLUR)
    return cores if 1 / 200 < cv2.countNonZero(cores) / cores.size < 1 / 2 else None


def _may_be_paper(cores: Array) -> bool:
    """Whether the largest is convex, or has print on it."""
    outline = max(cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)
    whole = cv2.countNonZero(filled := cv2.fillPoly(np.zeros_like(cores), [outline], (255,)))
    return (
        _SOLID * cv2.contourArea(cv2.convexHull(outline)) < whole
        or cv2.countNonZero(cores & filled) < _SOLID * whole
    )


def white_figures(image: Image) -> Array | None:
    """Where one lies on a dark table, if any: the network takes it for paper.

    It is all that is pale and joins on to white, since a shadow or a lamp's bands dim a part of it.
    What is burnt out may have any shape. Glare fades out gently, so it has no step at its edge.
    """
    sample = image[::8, ::8]
    level = float(np.sort(sample, axis=None)[-1 - sample.size // 200])
    burnt_out = _white_cores(image, _BURNT_OUT)
    cores = _white_cores(image, _WHITE * level) if burnt_out is None else burnt_out
    if cores is None:
        return None
    count, labels = cv2.connectedComponents(cv2.inRange(image, (_PALE * level,) * 3, (255,) * 3))
    has_core = np.bincount(labels[cores > 0], minlength=count) > 0
    is_white = has_core.take(np.asarray(labels, int)) & (labels > 0)
    if is_white.mean() > 1 / 2:  # It is the table, and only its brightest part was white.
        return None
    solid = cv2.erode(is_white.view(np.uint8), _BLUR)
    near, far = (cv2.dilate(solid, _BLUR, iterations=times) for times in (2, 3))
    rim, around = image[solid > cv2.erode(solid, _BLUR)], image[far > near]
    if not (len(rim) and len(around)) or median(around).max() > _PALE * median(rim).max():
        return None
    return None if burnt_out is None and _may_be_paper(solid) else is_white


def tinted(image: Image, is_white: Array) -> Image:
    return np.where(is_white[..., None], (image * _TINT / 255).astype(np.uint8), image)


def normalised(image: Image, inner: Box | None = None) -> Normalised:
    """`inner` is a part of the image whose border is more surely table."""
    logs = cv2.LUT(image, logarithms := _logarithms(image))
    bins = _colour_bins(logs)
    return Normalised(np.stack([*cv2.split(logs), *_like_the_table(bins, inner)]), bins, logarithms)
