"""Figures and pictures like those in puzzle books. Run it to measure how many of them import.

python -m tests.card_reading.books [FIGURES] [STYLE...]
"""

import sys
import time

import cv2
import numpy as np

from referee.card_reading.importing import SECONDS
from referee.card_reading.reading import read_silhouette
from referee.geometry.alignment import Outline
from referee.geometry.figure import at_origin, silhouette
from referee.geometry.pieces import FULL_SET, Pose, rotation
from referee.geometry.plane_fit import widest_fault

STYLES = ("clean", "small", "cut-lines", "sloppy", "sloppy-cut-lines", "stretched", "scan", "photo")
RIGHT = 0.2  # units between what was read and what was meant


def random_figure(rng):
    """Pieces joined edge to edge, slid along an edge or touching at a corner, some at free angles."""
    kinds = [FULL_SET[0], *rng.permutation(np.array(FULL_SET[1:], object))]
    placed = [Pose(kinds[0], angle=45.0 * rng.integers(8))]
    for kind in kinds[1:]:
        joint = rng.choice(["flush", "slid", "corner", "free"], p=[0.66, 0.16, 0.13, 0.05])
        options = []
        while len(options) < (5 if joint == "flush" else 1):
            pose = _joined(Pose(kind, flipped=bool(rng.integers(2))), placed, joint, rng)
            if not any(pose.polygon.buffer(-1e-6).intersects(other.polygon) for other in placed):
                options.append(pose)
        placed.append(min(options, key=lambda pose: silhouette([*placed, pose]).length))
    return at_origin(placed)


def _joined(pose, placed, joint, rng):
    start, end = np.roll(placed[rng.integers(len(placed))].corners, rng.integers(12), axis=0)[:2] @ (1, 1j)
    corner = rng.integers(12)
    own_start, own_end = np.roll(pose.corners, corner, axis=0)[:2] @ (1, 1j)
    turn = np.angle((start - end) / (own_end - own_start), deg=True)
    turn += {"corner": 45 * rng.integers(8), "free": rng.uniform(0, 360)}.get(joint, 0)
    pose = pose.moved(turn=turn)
    own_start, own_end = np.roll(pose.corners, corner, axis=0)[:2] @ (1, 1j)
    shift = end - own_start if rng.integers(2) else start - own_end
    shift += (end - start) * rng.uniform(-0.5, 0.5) * (joint in ("slid", "free"))
    return pose.moved(shift.real, shift.imag)


def drawn(figure, style, rng):
    """A BGR picture of the figure in one of STYLES."""
    loops = [pose.corners for pose in figure]
    if style.startswith("sloppy"):
        loops = _by_hand(loops, rng)
    if style == "stretched":
        stretch = rng.permutation([1, rng.uniform(1.03, 1.12)])
        loops = [loop * stretch for loop in loops]
    if style in ("scan", "photo"):
        turn = rotation(rng.uniform(-4, 4))
        loops = [loop @ turn for loop in loops]
    low, high = np.concatenate(loops).min(axis=0), np.concatenate(loops).max(axis=0)
    unit = 1300 / (high - low).max()
    pixels = [np.rint((loop - (low + high) / 2) * unit + 800).astype(np.int32) for loop in loops]
    page = np.full((1600, 1600), 255, np.uint8)
    for loop in pixels:
        cv2.fillPoly(page, [loop], 0)
    if style.endswith("cut-lines"):
        cv2.polylines(page, pixels, True, 255, round(unit * rng.uniform(0.02, 0.09)))
    side = 100 if style == "small" else 400
    page = cv2.resize(page, (side, side), interpolation=cv2.INTER_AREA)
    return _printed(page, style, rng) if style in ("scan", "photo") else cv2.merge([page] * 3)


def _by_hand(loops, rng):
    """Every corner strays by about 0.06 units, and corners that lie together stray together."""
    points = np.concatenate(loops)
    nearness = np.exp(-((np.linalg.norm(points[:, None] - points, axis=2) / 0.3) ** 2))
    strays = nearness @ rng.normal(0, 0.045, points.shape) / np.linalg.norm(nearness, axis=1, keepdims=True)
    return np.split(points + strays, np.cumsum([len(loop) for loop in loops])[:-1])


def _printed(page, style, rng):
    cv2.putText(page, "No. 127", (150, 392), cv2.FONT_HERSHEY_SIMPLEX, 0.6, 0, 1, cv2.LINE_AA)
    page = cv2.copyMakeBorder(page, 50, 50, 50, 50, cv2.BORDER_CONSTANT, value=255)
    if style == "photo":
        box = np.array([(0, 0), (500, 0), (500, 500), (0, 500)], np.float32)
        slant = cv2.getPerspectiveTransform(box, box + rng.uniform(-30, 30, (4, 2)).astype(np.float32))
        page = cv2.warpPerspective(page, slant, (500, 500), borderValue=255)
    light = np.linspace(1, 0.65 if style == "photo" else 0.95, 500)[:, None, None]
    colour = (45 + cv2.GaussianBlur(page, (0, 0), 1.2)[..., None] * np.array([0.6, 0.7, 0.75])) * light
    noisy = (colour + rng.normal(0, 6, (500, 500, 1))).clip(0, 255).astype(np.uint8)
    return cv2.imdecode(cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, 60])[1], cv2.IMREAD_COLOR)


def difference(first, second):
    return widest_fault(Outline(silhouette(first)), Outline(silhouette(second)))


def measure(count, styles):
    for style in styles:
        gaps, seconds = [], []
        for seed in range(count):
            rng = np.random.default_rng(seed)
            figure = random_figure(rng)
            picture, start = drawn(figure, style, rng), time.process_time()
            reading = read_silhouette(picture, SECONDS)
            seconds.append(time.process_time() - start)
            gaps.append(difference(reading.figure, figure) if reading else np.nan)
        print(
            f"{style}: {np.sum(np.array(gaps) < RIGHT)} of {count} right, {np.isnan(gaps).sum()} refused; "
            f"median {np.median(seconds):.2f} s, longest {max(seconds):.1f} s"
        )


if __name__ == "__main__":
    measure(int(sys.argv[1]) if sys.argv[1:] else 100, sys.argv[2:] or STYLES)
