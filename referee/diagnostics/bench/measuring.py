"""A measured figure with its target, and the stopwatch."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import cv2
import numpy as np

from referee.arrays import Array, Image

Result = TypeVar("Result")

_JPEG_QUALITY = 90
_LEAST_CPU_SECONDS = 0.2  # Windows counts a process's time in steps of 16 ms.


@dataclass(frozen=True)
class Measurement:
    """A figure with neither `at_most` nor `at_least` is there for comparison."""

    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    note: str = ""

    @property
    def is_missed(self) -> bool:
        is_over = self.at_most is not None and self.value > self.at_most
        return is_over or (self.at_least is not None and self.value < self.at_least)


def timed(work: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    start = time.perf_counter()
    result = work(*arguments)
    return result, time.perf_counter() - start


def cpu_timed(work: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    """The process's own seconds, which other programs on a busy computer do not add to."""
    start = time.process_time()
    result = work(*arguments)
    return result, time.process_time() - start


def mean_cpu_seconds(work: Callable[..., object], *arguments: object, repeats: int) -> float:
    """Quick work is repeated more often than asked, until the clock can measure it."""
    start, done = time.process_time(), 0
    while (spent := time.process_time() - start) < _LEAST_CPU_SECONDS or done < repeats:
        work(*arguments)
        done += 1
    return spent / done


def as_jpeg(image: Image) -> Array:
    return cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY))[1]


def decoded(jpeg: Array) -> Image:
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


class Baseline:
    """Each frame is decoded just before it is judged, so a busy or a slow machine slows both alike."""

    def __init__(self) -> None:
        self._decodes: list[float] = []

    @property
    def seconds(self) -> float:
        return float(np.median(self._decodes))

    def through_jpeg(self, image: Image) -> Image:
        """The picture as a webcam would deliver it."""
        image, seconds = timed(decoded, as_jpeg(image))
        self._decodes.append(seconds)
        return image

    def measure(self, name: str, seconds: float, at_most: float | None = None) -> Measurement:
        note = f"{1000 * seconds:.1f} ms; baseline {1000 * self.seconds:.1f} ms"
        return Measurement(name, seconds / self.seconds, "baselines", at_most, note=note)
