"""A scripted child follows the coach through 30 cards in a row, from easy to hard, on rendered tables.

    python -m tools.coached_child [CARDS] [SET]...

Exits 1 unless every card is finished, with no fault of the coach's.
"""

import sys

import numpy as np

from referee.cards.shipped import shipped_cards
from referee.diagnostics.child import Child, child_table, coached_through
from referee.rules.solo.run import easiest_first

TABLES = {"seven-colours": ("wood", 15), "wood": ("dark", 30), "seamless": ("white", 0)}
FPS = 15


def play(look: str, count: int) -> bool:
    """Each set gets cards of its own."""
    path, first = easiest_first(shipped_cards()), list(TABLES).index(look)
    cards = [path[index] for index in np.linspace(first, len(path) - 3 + first, count, dtype=int)]
    child, finished = Child(child_table(look, *TABLES[look], FPS), seed=first), 0
    for card, is_finished in zip(cards, coached_through(cards, child), strict=True):
        finished += is_finished
        print(f"{look}: {card.id}: {'finished' if is_finished else 'NOT FINISHED'}", flush=True)
    tally, waits = child.tally, np.array(child.tally.waits)
    print(f"{look}: {finished} of {count} finished; {tally.looks} looks; mistakes {dict(tally.mistakes)}")
    print(f"  {len(waits)} right pieces: median tick {np.median(waits):.2f} s,", end=" ")
    print(f"{(waits <= 0.5).sum()} within 0.5 s, {np.isinf(waits).sum()} not before the next look")
    print(f"  {len(tally.faults)} faults", *tally.faults, sep="\n  ")
    return finished == count and not tally.faults


def main(count: str = "30", *looks: str) -> int:
    results = [play(look, int(count)) for look in looks or TABLES]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
