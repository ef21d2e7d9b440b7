"""Was each piece of a figure already in its place? A small network compares an earlier picture with it."""

import numpy as np

from referee.arrays import Array
from referee.vision.networks import logits_of

PIXELS_A_UNIT = 12
STRIDE = 8  # A picture's sides must be multiples of this.
CHANNELS = 8
PIXELS_A_COST = 25_000
IN_PLACE, OUT_OF_PLACE = 0.07, 0.17  # units; it is taught to doubt between the two
_LESS_SHADE = np.eye(3, dtype=np.float32) - 1 / 4  # Takes out three quarters of what the colours share.


def compared(final: Array, earlier: Array, figure: Array) -> Array:
    """The network's input, from the logarithms of two pictures of the table's plane and the figure's mask."""
    usual, change = final[..., ::4, ::4, :].mean(axis=(-3, -2), keepdims=True), 3 * (earlier - final)
    unshaded = (change.reshape(-1, 3) @ _LESS_SHADE) ** 2 @ np.ones(3, np.float32)
    has_changed = np.tanh(2 * np.sqrt(unshaded)).reshape(figure.shape)
    channels = 2 * (final - usual), change, figure[..., None], has_changed[..., None]
    return np.moveaxis(np.concatenate(channels, axis=-1), -1, -3)


def odds_of_change(final: Array, earlier: Array, figure: Array) -> Array:
    """For each 2 x 2 pixels, the log odds that the piece which lies there in the end was out of place."""
    return np.asarray(logits_of("change", compared(final, earlier, figure))[0])
