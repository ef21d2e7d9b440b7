"""A player of the on-screen pieces, who has only a mouse or a finger."""

import numpy as np
import pygame

from referee.rules.solo.proof import prove
from tests.ui.driver import click, mouse


def spot_of(view, piece):
    pose = view.board.pieces[piece]
    return view.area.to_stage((pose.x, pose.y))


def drag(app, start, end, **details):
    mouse(app, pygame.MOUSEBUTTONDOWN, start, **details)
    mouse(app, pygame.MOUSEMOTION, end, **details)
    mouse(app, pygame.MOUSEBUTTONUP, end, **details)


def tap(app, spot, **details):
    drag(app, spot, spot, **details)


def place(app, view, move, **details):
    if move.mirror:
        drag(app, spot_of(view, move.piece), spot_of(view, move.piece) + np.array([0, -20]), **details)
        click(app, "Mirror")
    for _ in range(move.taps):
        tap(app, spot_of(view, move.piece), **details)
    drag(app, spot_of(view, move.piece), view.area.to_stage(move.to) + np.array([1, -1]), **details)


def build(app, view, pieces=slice(None), figure=None, **details):
    card = view.board.card
    for move in prove(card, figure or card.pieces)[pieces]:
        place(app, view, move, **details)


def follow(app, view, coach):
    """Make the move that the coach shows, with a small child's aim."""
    piece = view.board.pieces.index(coach.guide.next.piece)
    if coach.guide.next.needs_flip:
        click(app, "Mirror")
    steps = round(coach.guide.next.turn / 45)
    for _ in range(abs(steps) if coach.is_pointing else steps % 8):
        click(app, "Turn") if coach.is_pointing else tap(app, spot_of(view, piece))
    place = coach.guide.next.place
    drag(app, spot_of(view, piece), view.area.to_stage((place.x, place.y)) + np.array([25, -20]))
