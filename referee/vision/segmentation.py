"""The one answer to "is this the table?": a small U-Net that labels each pixel. tools/training makes it."""

import cv2
import numpy as np

from referee.arrays import Array, Image
from referee.vision.colours import as_logs
from referee.vision.limits import limits
from referee.vision.networks import logits_of
from referee.vision.normalise import (
    Box,
    Normalised,
    SetColours,
    normalised,
    odds_against_the_table,
    set_colour_odds,
    tinted,
    white_figures,
)
from referee.vision.steps import Steps

TOP, EDGE, HAND, UNLIKE_TABLE = range(4)  # the maps, in order
STRIDE = 16  # A picture's sides must be multiples of this.
_PIXELS_A_STEP = 68_000
_PIXELS_A_COST = 36_000
_CONTEXT = 2 * STRIDE
_BEYOND_DOUBT, _MOST = 2, 0.95  # log odds; and of a white figure


def _in_strips(network: str, picture: Normalised) -> Steps[Array]:
    height, width = picture.bins.shape
    strips = -(-height * width // _PIXELS_A_STEP)
    each = STRIDE * -(-width // (STRIDE * strips))
    logits = []
    for left in range(0, width, each):
        start = max(0, left - _CONTEXT)
        strip = picture.channels[..., start : left + each + _CONTEXT]
        yield strip[0].size / _PIXELS_A_COST
        logits.append(logits_of(network, strip)[..., left - start :][..., :each])
    return np.concatenate(logits, axis=2)


def _with_whole_faces(tops: Array, image: Image, is_plain: Array) -> Array:
    """A plain face that is partly a top is one all over: the network loses the end of a long one.

    What is darker than that part may be a wall.
    """
    count, labels = cv2.connectedComponents(is_plain.view(np.uint8), connectivity=4)
    pixels = np.flatnonzero(is_plain)
    faces, own = np.asarray(labels.take(pixels), int), tops.take(pixels)
    light = as_logs(image.reshape(-1, 3).take(pixels, axis=0)) @ np.full(3, 1 / 3, np.float32)
    sure, sure_light = (np.bincount(faces, (own > _BEYOND_DOUBT) * each, count) for each in (1, light))
    least_light = sure_light / sure.clip(1) - limits.wall_shade / 2
    is_top = (sure > np.bincount(faces, minlength=count) / 5)[faces] & (light > least_light[faces])
    tops.put(pixels[is_top], own[is_top].clip(_BEYOND_DOUBT))
    return tops


def _chances(log_odds: Array) -> Array:
    """The logistic function, in place."""
    log_odds *= 0.5
    np.tanh(log_odds, out=log_odds)
    log_odds += 1
    log_odds *= 0.5
    return log_odds


def segment(image: Image, network: str, inner: Box | None, colours: SetColours) -> Steps[Array]:
    """For each pixel, the chance that it is a piece's top face, the edge of one, a hand, and of a hue that
    the table does not have.
    """
    picture = as_it_is = normalised(image, inner)
    tops, edges, hands = yield from _in_strips(network, picture)
    if (is_white := white_figures(image)) is not None:
        is_inner = cv2.erode(is_white.view(np.uint8), np.ones((5, 5))) > 0  # A rim is seldom taken for a top.
        if (np.maximum(tops, edges)[is_inner] > _BEYOND_DOUBT / 2).mean() < _MOST:
            picture = normalised(tinted(image, is_white), inner)
            tops, edges, hands = yield from _in_strips(network, picture)
    yield tops.size / (3 * _PIXELS_A_COST)
    # The pieces that are beyond doubt show what this set looks like in this light.
    odds = set_colour_odds(as_it_is, (tops > _BEYOND_DOUBT) & (edges < -_BEYOND_DOUBT), colours) * (hands < 0)
    tops = _with_whole_faces(tops + odds, image, (odds >= limits.set_colour_odds) & (edges < 0))
    return _chances(cv2.merge([tops, edges, hands, odds_against_the_table(picture)]))
