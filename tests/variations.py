"""Ways to spoil a picture. `python -m tests.variations` scores the labelled footage under each."""

import json
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from referee import judge, load_card, observe, read_picture


def _bytes(image):
    return image.clip(0, 255).astype(np.uint8)


def recoloured(image, rng):
    hsv = cv2.cvtColor(image, cv2.COLOR_BGR2HSV_FULL)
    hsv[..., 0] += np.uint8(rng.integers(40, 216))
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR_FULL)


def turned(image, rng):
    height, width = image.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(0, 360), 1)
    size = (np.abs(turn[:, :2]) @ (width, height)).astype(int)
    turn[:, 2] += (size - (width, height)) / 2
    table = np.median(image[::8, ::8].reshape(-1, 3), axis=0).tolist()
    return cv2.warpAffine(image, turn, size.tolist(), borderValue=table)


def halved(image, rng):
    return cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def doubled(image, rng):
    return cv2.resize(image, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)


def dimmed(image, rng):
    return _bytes(image * np.array([0.28, 0.35, 0.42]) + rng.normal(0, 2, image.shape))


def recompressed(image, rng):
    return cv2.imdecode(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 30])[1], cv2.IMREAD_COLOR)


def _from_middle(image):
    height, width = image.shape[:2]
    return (np.arange(width) - width / 2 + 1j * (np.arange(height)[:, None] - 0.45 * height)) / width


def shadowed(image, rng):
    across = (_from_middle(image) * np.exp(1j * rng.uniform(0, 2 * np.pi))).real
    return _bytes(image * (0.75 + 0.25 * np.tanh(across / 0.004))[..., None])


def glaring(image, rng):
    distance = np.abs(_from_middle(image) - complex(*rng.uniform(-0.12, 0.12, 2)))
    return _bytes(image + 90 * np.exp(-((distance / 0.1) ** 2))[..., None])


def on_a_desk(image, rng):
    height, width = image.shape[:2]
    desk = rng.integers(20, 200, 3).tolist()
    return cv2.copyMakeBorder(image, height // 2, height // 3, width // 2, width // 2, 0, value=desk)


def grey(image, rng):
    return cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


VARIATIONS = (recoloured, turned, halved, doubled, dimmed, recompressed, shadowed, glaring, on_a_desk)


def cases_in(folder):
    return json.loads((folder / "cases.json").read_text())["cases"]


@cache
def figure(folder, name):
    return load_card(folder / "figures" / f"{name}.svg")


def scene_of(folder, case, variation=None, seed=0):
    image = read_picture(folder / case["image"])
    if variation is None:
        return observe(image, case.get("region"))
    x, y, width, height = case.get("region", (0, 0, *image.shape[1::-1]))
    return observe(variation(image[y : y + height, x : x + width].copy(), np.random.default_rng(seed)))


def accepted_among(folder, scene, names):
    return [name for name in names if judge(scene, figure(folder, name)).accepted]


def _score(folder, variation):
    counts = Counter()
    for seed, case in enumerate(cases_in(folder)):
        scene = scene_of(folder, case, variation, seed)
        kind = "rendered" if case["group"].startswith("traced") else "real"
        for column, names in ((kind, case["accept"]), ("wrong", case["reject"])):
            counts[column, True] += len(accepted_among(folder, scene, names))
            counts[column] += len(names)
    return ", ".join(
        f"{column} {counts[column, True]}/{counts[column]}" for column in ("real", "rendered", "wrong")
    )


if __name__ == "__main__":
    for each in (*VARIATIONS, grey):
        if each.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(f"{each.__name__}: {_score(Path('../shared/footage'), each)}", flush=True)
