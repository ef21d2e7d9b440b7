"""What an unsteady camera and a restless light do to a picture that has been drawn."""

import math
from dataclasses import asdict, dataclass

import cv2
import numpy as np

from referee.arrays import Array, Image
from referee.geometry.pieces import rotation
from referee.simulator.viewpoint import Viewpoint

_CREEP_REACH = 0.3  # Units either way, so that no figure leaves the picture however long the evening.
_SHADOW_PERIOD = 4.0  # seconds
_SHADOW_WIDTH, _SHADOW_EDGE = 0.3, 0.06  # of the picture's width
_FIELD_STEP = 6  # Light has no sharp detail, so it is reckoned once in this many pixels.
_FIELD_ONE = 170


@dataclass(frozen=True)
class Troubles:
    """`wobble` is in pixels either way, and `creep` in pixels a second. The rest are shares of the light."""

    wobble: float = 0.0
    creep: float = 0.0
    bands: float = 0.0
    exposure: float = 0.0
    colour: float = 0.0
    shadow: float = 0.0

    def __post_init__(self) -> None:
        for name, strength in asdict(self).items():
            most = {"wobble": math.inf, "creep": math.inf, "shadow": 1}.get(name, 0.5)
            if not 0 <= strength <= most:
                raise ValueError(f"{name} must be from 0 to {most}, not {strength}")

    def __str__(self) -> str:
        return ", ".join(f"{name} {strength:.2g}" for name, strength in asdict(self).items() if strength)


NO_TROUBLES = Troubles()


@dataclass(frozen=True)
class _Swing:
    """Between -1 and 1."""

    hertz: float
    phase: float

    def at(self, time: float) -> float:
        return math.sin(math.tau * self.hertz * time + self.phase)


class Disturber:
    """One table's troubles, each with a pace and a bearing of its own. They depend only on the time."""

    def __init__(self, troubles: Troubles, view: Viewpoint, rng: np.random.Generator) -> None:
        def swing(slowest: float, fastest: float) -> _Swing:
            return _Swing(rng.uniform(slowest, fastest), rng.uniform(0, math.tau))

        self._troubles, self._size, self._unit = troubles, (view.width, view.height), view.unit
        self._across, self._down, self._roll = (swing(2, 7) for _ in range(3))
        self._exposure, self._colour, self._bands = swing(0.25, 0.9), swing(0.15, 0.6), swing(0.6, 3)
        self._creep_way, shadow_way = (rotation(rng.uniform(0, 360))[0] for _ in range(2))
        y, x = np.mgrid[: view.height : _FIELD_STEP, : view.width : _FIELD_STEP].astype(np.float32)
        self._band_phases = y[:, :1] / view.height * math.tau * rng.uniform(2, 6)
        along = (x * shadow_way[0] + y * shadow_way[1]).astype(np.float32) / view.width
        self._along_shadow = along - along.min()
        self._hunts: list[tuple[float, float, float]] = []

    def hunt_focus(self, pixels: float, start: float, seconds: float) -> None:
        self._hunts.append((pixels, start, seconds))

    def shake(self, time: float) -> Array:
        """The homography from the steady picture to the one that is seen."""
        wobble, reach = self._troubles.wobble, _CREEP_REACH * self._unit
        crept = abs((self._troubles.creep * time - reach) % (4 * reach) - 2 * reach) - reach
        middle = np.array(self._size) / 2
        # The roll moves the picture's sides by a third as much as the wobble does.
        turn = rotation(math.degrees(wobble * self._roll.at(time) / 3 / middle[0]))
        shift = wobble * np.array([self._across.at(time), self._down.at(time)]) + crept * self._creep_way
        return np.vstack([np.column_stack([turn, middle - turn @ middle + shift]), (0, 0, 1)])

    def gains(self, time: float) -> Array:
        """Of blue, green and red."""
        warmth = self._troubles.colour * self._colour.at(time)
        level = 1 + self._troubles.exposure * self._exposure.at(time)
        return level * np.array([1 - warmth, 1, 1 + warmth])

    def _light(self, time: float) -> Image:
        """Each pixel's share of the light, out of _FIELD_ONE. The shadow starts outside the picture."""
        half = _SHADOW_WIDTH / 2 + _SHADOW_EDGE
        middle = (time / _SHADOW_PERIOD % 1) * (float(self._along_shadow.max()) + 2 * half) - half
        shaded = ((half - np.abs(self._along_shadow - middle)) / _SHADOW_EDGE).clip(0, 1)
        bands = np.sin(self._band_phases - math.tau * self._bands.hertz * time)
        share = (1 - self._troubles.shadow * shaded) * (1 + self._troubles.bands * bands)
        return cv2.merge([cv2.resize(cv2.convertScaleAbs(share, alpha=_FIELD_ONE), self._size)] * 3)

    def disturb(self, image: Image, time: float) -> Image:
        """Shake, shade and blur it. It may be changed in place."""
        if self._troubles.wobble or self._troubles.creep:
            image = cv2.warpAffine(image, self.shake(time)[:2], self._size, borderMode=cv2.BORDER_REFLECT)
        if self._troubles.bands or self._troubles.shadow:
            cv2.multiply(image, self._light(time), image, scale=1 / _FIELD_ONE)
        self._hunts = [(pixels, start, span) for pixels, start, span in self._hunts if time < start + span]
        for pixels, start, span in self._hunts:
            if (blur := pixels * math.sin(math.pi * max(time - start, 0) / span)) > 0:
                image = cv2.GaussianBlur(image, (0, 0), blur)
        return image
