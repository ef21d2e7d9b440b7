"""The two small networks, which tools/training makes."""

import threading
from importlib.resources import files

import cv2
import numpy as np

from referee.arrays import Array

_threads = threading.local()


def logits_of(network: str, channels: Array) -> Array:
    """Its maps of a picture. Each thread has its own copy of a network."""
    if network not in vars(_threads):  # As bytes, since OpenCV cannot open every path on Windows.
        model = files(__package__).joinpath(f"{network}.onnx").read_bytes()
        vars(_threads)[network] = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
    net = vars(_threads)[network]
    net.setInput(np.ascontiguousarray(channels[None]))
    # Each output pixel holds a 2 x 2 block of each map.
    _, depth, height, width = (blocks := net.forward()).shape
    logits = np.empty((depth // 4, 2 * height, 2 * width), np.float32)
    for index, (row, column) in enumerate(np.ndindex(2, 2)):
        logits[:, row::2, column::2] = blocks[0, index::4]
    return logits
