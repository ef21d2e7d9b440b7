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
    """Of a known set. At 12, small triangles begin to lose their faces."""
    survey_pixels: tuple[int, int] = (36_000, 220_000)
    """With no known size: one build filling the picture, or four seats in it, get about that many."""
    close_pixels: int = 110_000
    """The longest figure with its margin."""

    second_size: float = 1.25
    """Of a second opinion, against the first. It mended more spoiled real photos than 0.8 did."""
    unsure: float = 0.15
    unsure_area: float = 0.08
    """A sixth of a small triangle at a chance between `unsure` and its complement earns a second opinion."""
    little_shown: float = 0.6
    """Of a set. In 54 looks with less beside a hand, a second opinion never found a near build."""

    sure: float = 0.5
    """The network is trained on cross-entropy, so this is even odds."""
    nothing_there: float = 0.05
    """Twenty to one. A pale piece that the network misses still gets more."""
    set_colour_odds: float = 1.5
    """Log odds for having the set's own colour: enough to settle a doubt, not to overturn a refusal."""
    known_colour_odds: float = 3.0
    """And for one learned from the whole set. A flush figure can look twenty to one like a box."""
    lost_colour_odds: float = 6.0
    """If most of a set is missed. Of 25 such rendered figures, odds of 3 find 6, and 6 or 9 find 22."""
    worth_a_look: float = 0.2
    """A survey only says where to look, and may give a far, plain square little more than this."""
    least_solidity: float = 0.9
    """Of its hull. Sleeves, bags and the table between two arms are more ragged."""
    sure_cell: float = 0.66
    """Two to one, for a whole cell: shadows and gingham checks come out near even."""
    doubtful_face: float = 0.3
    """Enough for a face with edges of its own against the open table, if it makes a set whole."""
    lone_edge_support: float = 0.6
    lone_open_share: float = 0.45
    """Such a face needs that much of every side, and of open table round it, as a corner piece has."""
    edge_levels: tuple[float, ...] = (0.5, 0.25, 0.1)
    """Each about half the last, so that a broken seam closes at one of them."""
    min_edge_support: float = 0.45
    """A finger may hide nearly half of a face's edge."""
    worst_corner: float = 0.2
    """Real felt and paper pieces are up to 0.14 out of shape; the next size of triangle is 0.3 away."""
    stray_worth: float = 0.95
    """A piece beyond the seven must be a clear face, true to about 0.07. The best possible is 1.3."""
    rim_cost: float = 5
    """Pieces' worth of evidence for a rim one unit wide, so that a tie goes to the set with none."""
    most_set_area: float = 12
    """Square units: a set, with a stray or two touching it."""
    furthest_piece: float = 7
    """From the nearest other of its set, centre to centre: the width of a seat."""
    misfit_share: float = 0.14
    """Pieces account for their blobs within this: short of a middling piece, or over by the seams."""
    known_size_slack: float = 0.18
    """Under half of the step from one size of triangle to the next."""
    printed_share: float = 0.3
    """Of a real set's area. A figure that is smaller than this beside one is a picture on a card."""
    one_player: float = 3.0
    """The widest gap within one player's pieces: about a hand."""

    alike: float = 0.7
    """The share of the card that every right build covers before any fitting."""
    near_miss: float = 0.8
    """What is covered when one piece is misread: all but a middling piece and the seams."""
    more_than_a_set: float = 0.03
    """Half of a small triangle."""
    left_over: float = 0.2
    """Of a build's area. What is smaller is a stray or a printed card."""

    followed_within: float = 0.35
    crossed_within: float = 0.22
    """An edge may follow the card's at just over the tolerance. A turned square's corners reach 0.21 out."""
    max_turn: float = 27
    """Degrees. Pieces of right builds are up to 15 off, and a turned square 45."""
    turned_length: float = 0.85
    """Of edge further off than that. Right builds reach 0.7, a turned square 1.1 at least."""
    turned_length_touched: float = 0.6
    """A finger on the square hides about a third of its edge."""
    overlap_width: float = 0.26
    """A thinner overlap is within the error of measuring two neighbours."""
    most_last_faces: float = 2.5
    """A shadow's edge can cut the seventh piece in two, and a piece on top cuts it in three or four."""
    max_lack_of_room: float = 0.3
    """Square units. Pegs and shadows cost right builds up to 0.27, and most stacked pieces over 0.35."""
    wall_shade: float = 0.12
    """Between logarithms. A piece's wall is at least this much darker than its top."""
    longest_wall: float = 0.5
    """Inside a figure. Most stacked thick pieces show 0.8 or more; a small triangle's short side is 1."""
    gap_hiding_tilt: float = 50
    """Degrees. Thick rendered pieces hid the gap that a stacked one leaves from 56 up, and never below."""
    ringed_share: float = 0.75
    """Of the way round an upper piece. A piece's own sides show round half of it at most."""
    extra_width: float = 0.42
    """A small triangle is 0.59 wide, less what blur and a rim take."""
    least_stray: float = 0.4
    """Square units. A small triangle has 0.5; the tip of a piece, too small for an eighth, reached 0.34."""
    joined_gaps: tuple[float, float] = (-0.08, 0.1)
    """From the error of an outline's fit to a loose seam, of 0.2 with the blur of its edges."""
    extra_inset: float = 0.1
    """For blur, and a piece that lies a little askew. At 0.07, rendered eighth pieces scored down to 0.57."""
    max_extra: float = 0.5
    """Rendered eighth pieces in view score 0.65 or more, real right builds under 0.3, printed flowers 0.6."""
    touched_extra: float = 0.3
    """Added beside a hand. A dim wooden piece on wood scored 0.3 there, and right builds under 0.2."""
    extra_room: float = 0.8
    """Of the triangle, outside the figure. An eighth piece drags an outline's fit a little over itself."""
    least_showing: float = 0.06
    """Of the triangle. So little counts for half: slivers of a finger's shadow are about that large."""
    odd_colour: float = 0.3
    """Between logarithms: twice what a real wooden floor changes by from one patch to the next."""
    odd_colour_odds: float = 2.0
    """Log odds: enough for a piece that the network gives one chance in three, but not for a flower."""
    max_foreign: float = 0.6
    """Of 44 rendered eighth pieces that passed `max_extra`, 35 score more; of 1,142 right builds, none."""
    hard_shadow: float = 0.7
    darkest_wall: float = 1.2
    """Between logarithms: sunlight against shade, and a top against its wall in that shade."""

    hand_margin: float = 0.08
    """Two pixels of a close look."""
    max_piece_hidden: float = 0.78
    """Of a small triangle. An absent one gives about 0.9 or more, and a fingertip about 0.65."""
    max_seventh_hidden: float = 0.65
    """Of the one place that six fitted pieces leave. A finger hides up to 0.4, and its margin more."""
    place_slack: float = 0.3
    """That place must have the seventh piece's area to within this: under half the step to another's."""
    max_figure_hidden: float = 0.14
    """Two fifths of a large triangle, and the margin."""
    max_doubt: float = 0.6
    """Just over even odds that some piece is only table."""
    max_unseen_edge: float = 0.42
    """Pale printed paper on a pale table reaches 0.35."""
    max_unseen_plain_edge: float = 0.31
    """With only a plain outline to go by. A flat, drawn square gives 0.28, and a cup from the side 0.35."""
    max_unseen_slanted_edge: float = 0.27
    """And if that needs a steep view. Flush squares reach 0.24; cards and printed diamonds start at 0.31."""

    free_gap: float = 0.22
    """A free plane absorbs part of any fault, so it gets three quarters of the usual tolerance."""
    flat_tilt: float = 40
    """Degrees allowed without perspective to prove them. At 45, one figure can pass for another."""
    max_tilt: float = 77
    """The far seat of a camera at 72 degrees."""
    max_flatness_ratio: float = 1.8
    """Of two seats' foreshortening. Rendered seats differ by up to 1.4; a mug at 69 degrees, by over 2."""
    max_angle_error: float = 12
    """Degrees: half way to the worst. Five faces get half, since a slant that hides a missing piece is 7."""
    largest_likeness: float = 0.58
    """Of a set. No more than 9/16 of it makes the same figure again."""
    same_hue: float = 0.4
    """Between logarithms. Shade changes a hue by far less."""
    clear_share: float = 0.82
    """Of a plain figure's rim, with only table beside it. One side of a square is a quarter."""
    smallest_figure: float = 40
    """Pixels across. Any speck is square."""


limits = Limits()
