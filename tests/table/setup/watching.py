"""Rendered tables, and set-up run on them through the real vision code."""

from itertools import islice

import cv2

from referee.simulator.live import LiveTable
from referee.sources.frame import Frame
from referee.table.setup.session import TableSetup
from referee.table.table import setting_up

FPS = 5
SIZES = {1: (640, 480), 2: (960, 540), 3: (1280, 720), 4: (1280, 720)}
OVERDUE = 5.4


def table_for(seats=1, size=None, **options):
    return LiveTable(seats, size or SIZES[seats], FPS, **options)


def mirror(image):
    return cv2.flip(image, 1)


def watch(table, seconds=1.6, lens=lambda image: image, setup=None):
    setup = setup or TableSetup()
    watched = setting_up(setup)
    for frame in islice(table, round(seconds * FPS)):
        watched.step(Frame(lens(frame.image), frame.time))
    return setup


def troubles(setup):
    return list(setup.report.advice)


def owners(seats, table):
    """For each seat, the players whose pieces all lie in it."""
    players = range(len(table.players))
    return [
        [n for n in players if all(seat.region.holds(piece.corners) for piece in table.pieces_at(n))]
        for seat in seats
    ]
