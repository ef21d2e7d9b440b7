"""A part of a picture, resampled to the size at which the network sees best, and what it saw there."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from referee.arrays import Array, Image, Points, Region
from referee.vision.limits import limits
from referee.vision.normalise import SetColours
from referee.vision.segmentation import STRIDE, TOP, segment
from referee.vision.steps import Steps


def _resized(image: Image, width: int, height: int) -> Image:
    """Averaging by whole factors, and then interpolating, is several times quicker than INTER_AREA."""
    while max(image.shape[1] / width, image.shape[0] / height) > 1.6:
        across, down = (
            2 if now / then > 1.6 else 1
            for now, then in zip(image.shape[1::-1], (width, height), strict=True)
        )
        image = cv2.resize(image, (image.shape[1] // across, image.shape[0] // down))
    is_enlarged = width > image.shape[1] or height > image.shape[0]
    return cv2.resize(
        image, (width, height), interpolation=cv2.INTER_CUBIC if is_enlarged else cv2.INTER_LINEAR
    )


@dataclass(frozen=True, eq=False)
class View:
    """`maps` are the segmentation of `image`, which shows the picture's `region`.

    The table's colours were read along the border of that, or of an `inner` part.
    """

    region: Region
    image: Image
    maps: Array
    inner: Region | None = None

    @property
    def scales(self) -> Array:
        """Its pixels to one of the picture's, across and down."""
        return np.divide(self.image.shape[1::-1], self.region[2:])

    @cached_property
    def to_picture(self) -> Array:
        across, down = 1 / self.scales
        x, y = self.region[:2]
        return np.array([[across, 0, x + (across - 1) / 2], [0, down, y + (down - 1) / 2], [0, 0, 1]])

    @property
    def unsure_pixels(self) -> int:
        """Those that may or may not be a piece, beyond the blur of an edge."""
        is_unsure = (np.abs(self.maps[..., TOP] - limits.sure) < limits.sure - limits.unsure).view(np.uint8)
        return cv2.countNonZero(cv2.erode(is_unsure, np.ones((3, 3))))

    def index_of(self, pixels: Points) -> tuple[Array, Array]:
        """The rows and columns that are nearest to pixels of the whole picture."""
        spots = ((pixels - self.to_picture[:2, 2]) / self.to_picture.diagonal()[:2]).round()
        spots = np.fmin(np.fmax(spots, 0), np.subtract(self.maps.shape[1::-1], 1)).astype(int)
        return spots[..., 1], spots[..., 0]


def sample(image: Array, points: Points) -> Array:
    """Values, between pixels too, at points given as rows x columns x 2."""
    spots = np.asarray(points, np.float32)
    return cv2.remap(image, spots, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]


def take_view(
    picture: Image,
    region: Region,
    scales: Array,
    most_pixels: int,
    colours: SetColours,
    subject: Region | None = None,
    network: str = "segmentation",
) -> Steps[View]:
    """`subject` is a part of the region that just holds all the pieces."""
    x, y, width, height = region
    shrink = min(1.0, math.sqrt(most_pixels / (width * scales[0] * height * scales[1])))
    sides = np.multiply((width, height), scales) * shrink
    size = (STRIDE * np.round(sides / STRIDE).clip(2, 64)).astype(int).tolist()
    yield size[0] * size[1] / 110_000
    image = _resized(picture[y : y + height, x : x + width], *size)
    corners = (np.reshape((subject or region).bounds, (2, 2)) - (x, y)) * size // (width, height)
    inner = (slice(*corners[:, 1]), slice(*corners[:, 0])) if subject else None
    return View(region, image, (yield from segment(image, network, inner, colours)), subject)


def with_second_opinion(view: View, picture: Image, colours: SetColours, subject: Region) -> Steps[View]:
    """The view's maps, averaged with those of its mirror image at a larger size, which errs elsewhere."""
    x, y, width, height = view.region
    mirrored = cv2.flip(picture[y : y + height, x : x + width], 1)
    inner = subject._replace(x=x + width - subject.x - subject.width, y=subject.y - y)
    # More of the foreshortening is undone too, for the sake of thin far pieces.
    scales = view.scales * limits.second_size * (view.scales / math.sqrt(view.scales.prod())) ** 0.6
    other = yield from take_view(
        mirrored, Region(0, 0, width, height), scales, 2 * limits.close_pixels, colours, inner
    )
    maps = cv2.flip(cv2.resize(other.maps, view.maps.shape[1::-1]), 1)
    return replace(view, maps=cv2.addWeighted(view.maps, 0.5, maps, 0.5, 0, maps))
