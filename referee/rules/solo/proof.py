"""Proof that a card can be finished on screen: the moves that do it, played out on the real board."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from referee.cards.card import Card
from referee.geometry.figure import Figure
from referee.geometry.pieces import Kind, Pose
from referee.rules.solo.board import TURN, PieceBoard

# A drop must snap home from this far off, whichever way, so that a finish never needs a perfect hand.
SLIP_PIXELS = 3
_SLIPS = SLIP_PIXELS * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
_EXACT = 2e-3


@dataclass(frozen=True)
class BoardMove:
    """Mirror a piece if need be, tap it so many times, and drop its centre on `to`."""

    piece: int
    mirror: bool
    taps: int
    to: tuple[float, float]


def prove(card: Card, figure: Figure) -> tuple[BoardMove, ...] | None:
    """Moves that build this arrangement and clear the level, or None if turning and snapping cannot."""
    board, moves = PieceBoard(card), list[BoardMove]()
    waiting = list(figure)
    while waiting:
        used = {move.piece for move in moves}
        for goal in waiting:
            piece = next(i for i, pose in enumerate(board.pieces) if pose.kind is goal.kind and i not in used)
            if move := _place(board, piece, goal):
                moves.append(move)
                waiting.remove(goal)
                break
        else:
            return None
    return tuple(moves) if board.is_cleared else None


@lru_cache(maxsize=4096)
def plays_on_screen(card: Card) -> bool:
    return prove(card, card.pieces) is not None


def _place(board: PieceBoard, piece: int, goal: Pose) -> BoardMove | None:
    """Put a piece on its goal, or leave it where it was."""
    start = board.pieces[piece]
    board.select(piece)
    mirror = goal.kind is Kind.PARALLELOGRAM and goal.flipped != start.flipped
    if mirror:
        board.mirror()
    taps = round((goal.angle - board.pieces[piece].angle) / TURN) % (360 // TURN)
    board.turn(taps)
    turned = board.pieces[piece]
    for dx, dy in _SLIPS / board.unit:
        board.pieces[piece] = replace(turned, x=goal.x, y=goal.y)
        board.nudge(dx, dy)
        board.snap()
        misses = np.linalg.norm(board.pieces[piece].corners[:, None] - goal.corners, axis=2)
        if misses.min(axis=0).max() > _EXACT:
            board.pieces[piece] = start
            return None
    return BoardMove(piece, mirror, taps, (goal.x, goal.y))
