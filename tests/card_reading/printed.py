"""How often a small printed card is read: `python -m tests.card_reading.printed [COUNT]`."""

import sys

import numpy as np

from referee.cards.card import Card
from referee.geometry.plane_fit import widest_fault
from tests.card_reading.books import RIGHT, random_figure
from tests.card_reading.test_spotter import laid, watch


def fault_in_reading(seed):
    """Of a random figure, 100 pixels wide in a 1080p view; NaN if no card is seen."""
    rng = np.random.default_rng(seed)
    card = Card.of("random", "Random", random_figure(rng))
    table = {"surface": ("white", "dark", "wood")[seed % 3], "tilt": rng.uniform(0, 30), "seed": seed}
    bare, shown, seats = laid(card, bool(seed % 2), 100, seats=4, size=(1920, 1080), **table)
    spotted = watch([bare, *[shown] * 6], seats)
    return widest_fault(spotted.card.outline, card.outline) if spotted else np.nan


if __name__ == "__main__":
    faults = np.array([fault_in_reading(seed) for seed in range(int(sys.argv[1]) if sys.argv[1:] else 40)])
    print(f"{np.sum(faults < RIGHT)} of {len(faults)} right, {np.isnan(faults).sum()} not read")
    print("The others are off by", faults[faults >= RIGHT].round(2), "units")
