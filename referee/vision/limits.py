"""The thresholds that decide what is seen and what is accepted, each with how it was chosen.

Lengths are in units. "Right" and "wrong" are the builds of the labelled footage; `python -m tests.margins`
prints how near they come to each check's limit, with each real set left out in turn. The players' own
tolerance is in judging/verdict.py.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    close_unit: float = 28
    """Pixels to a unit in a close look: most of the network's training is at 20 to 31."""
    glance_unit: float = 14
    """The least at which a small triangle still has a face."""
    survey_pixels: tuple[int, int] = (36_000, 220_000)
    """With no known size: one build filling the picture, or four seats in it, get about that many."""
    close_pixels: int = 110_000
    """The longest figure with its margin."""

    second_size: float = 1.25
    """Of a second opinion, against the first. It mended more spoiled real photos than 0.8 did."""
    unsure: float = 0.15
    unsure_area: float = 0.08
    """A sixth of a small triangle at a chance between `unsure` and its complement earns a second opinion."""

    sure: float = 0.5
    """The network is trained on cross-entropy, so this is even odds."""
    set_colour_odds: float = 1.5
    """Log odds for having the set's own colour: enough to settle a doubt, not to overturn a refusal."""
    sure_cell: float = 0.66
    """Two to one, for a whole cell: shadows and gingham checks come out near even."""
    doubtful_face: float = 0.3
    """Enough for a face with edges of its own against the open table, if it makes a set whole."""
    edge_levels: tuple[float, ...] = (0.5, 0.25, 0.1)
    """Each about half the last, so that a broken seam closes at one of them."""
    min_edge_support: float = 0.45
    """A finger may hide nearly half of a face's edge."""
    worst_corner: float = 0.2
    """Real felt and paper pieces are up to 0.14 out of shape; the next size of triangle is 0.3 away."""
    stray_worth: float = 0.95
    """A piece beyond the seven must be a clear face, true to about 0.07. The best possible is 1.3."""
    known_size_slack: float = 0.18
    """Under half of the step from one size of triangle to the next."""
    printed_share: float = 0.3
    """Of a real set's area. A figure that is smaller than this beside one is a picture on a card."""
    one_player: float = 3.0
    """The widest gap within one player's pieces: about a hand."""

    max_turn: float = 27
    """Degrees. Pieces of right builds are up to 15 off, and a turned square 45."""
    turned_length: float = 0.85
    """Of edge further off than that. Right builds reach 0.7, a turned square 1.1 at least."""
    overlap_width: float = 0.26
    """A thinner overlap is within the error of measuring two neighbours."""
    extra_width: float = 0.42
    """A small triangle is 0.59 wide, less what blur and a rim take."""
    joined_gap: float = 0.23
    """The seams of a loose build reach about 0.2."""
    joined_length: float = 0.45
    """Half of a small triangle's side, less what blur takes from its corners."""
    sure_extra: float = 0.8
    """An extra piece must be as plain to see as the seven usually are."""

    hand_margin: float = 0.08
    """Two pixels of a close look."""
    max_piece_hidden: float = 0.78
    """Of a small triangle. An absent one gives about 0.9 or more, and a fingertip about 0.65."""
    max_seventh_hidden: float = 0.65
    """Of the one place that six fitted pieces leave. A finger hides up to 0.4, and its margin more."""
    max_figure_hidden: float = 0.14
    """Two fifths of a large triangle, and the margin."""
    max_doubt: float = 0.6
    """Just over even odds that some piece is only table."""
    max_unseen_edge: float = 0.35
    """Right builds reach about 0.2, and a cup seen from the side 0.4."""

    free_gap: float = 0.22
    """A free plane absorbs part of any fault, so it gets three quarters of the usual tolerance."""
    flat_tilt: float = 40
    """Degrees allowed without perspective to prove them. At 45, one figure can pass for another."""
    max_tilt: float = 77
    """The far seat of a camera at 72 degrees."""
    max_angle_error: float = 12
    """Degrees: about half way to the worst that an angle can be."""
    smallest_figure: float = 40
    """Pixels across. Any speck is square."""


limits = Limits()
