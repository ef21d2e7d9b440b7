"""A scripted child follows the coach through 30 cards in a row, from easy to hard, on rendered tables.

    python -m tools.coached_child [--cards N] [--seed N] [SET]...

Exits 1 unless every card is finished, with no fault of the coach's.
"""

import argparse
import sys

import numpy as np

from referee.cards.shipped import shipped_cards
from referee.diagnostics.child import Child, child_table, coached_through
from referee.rules.solo.run import easiest_first

TABLES = {"seven-colours": ("wood", 15), "wood": ("dark", 30), "seamless": ("white", 0)}
FPS = 15


def play(look: str, count: int, seed: int) -> bool:
    """Each set and seed gets its own cards, one from each band of difficulty, and its own mistakes."""
    path, chance = easiest_first(shipped_cards()), np.random.default_rng([seed, list(TABLES).index(look)])
    cards = [path[chance.choice(band)] for band in np.array_split(range(len(path)), count)]
    child, finished = Child(child_table(look, *TABLES[look], FPS), seed=int(chance.integers(2**32))), 0
    for card, is_finished in zip(cards, coached_through(cards, child), strict=True):
        finished += is_finished
        print(f"{look}: {card.id}: {'finished' if is_finished else 'NOT FINISHED'}", flush=True)
    tally, waits = child.tally, np.array(child.tally.waits)
    print(f"{look}: {finished} of {count} finished; {tally.looks} looks; mistakes {dict(tally.mistakes)}")
    print(f"  {len(waits)} right pieces: median tick {np.median(waits):.2f} s,", end=" ")
    print(f"{(waits <= 0.5).sum()} within 0.5 s, {np.isinf(waits).sum()} not before the next look")
    print(f"  {len(tally.faults)} faults", *tally.faults, sep="\n  ")
    return finished == count and not tally.faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("sets", nargs="*", help=f"of {', '.join(TABLES)}")
    asked = parser.parse_args()
    results = [play(look, asked.cards, asked.seed) for look in asked.sets or TABLES]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
