"""Tangram sets of every make, and the ways in which they lie."""

from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
import shapely

from referee.arrays import Array, Image, Points
from referee.cards.card import Deck
from referee.cards.shipped import shipped_deck
from referee.geometry.figure import SQUARE, Figure
from referee.geometry.pieces import FULL_SET, Pose
from referee.geometry.set_fit import inset
from referee.simulator.arranging import Room, strewn
from tools.training.canvas import TABLE, Canvas, fill, stroke
from tools.training.chance import Chance
from tools.training.textures import Materials

_LEAST_CONTRAST = 0.16  # between the logarithms of a piece's colour and the table's


@dataclass(frozen=True)
class Make:
    """Lengths are in units. `bevel` is how light the very edge of a face is, against the rest."""

    colours: list[Array]
    material: str
    thickness: float
    side: Array | None
    side_tone: float
    bevel: float
    rim: float
    rounding: float
    peg: float
    opacity: float

    @property
    def is_seamless(self) -> bool:
        return self.bevel == 1 and not self.rim and self.material == "plain"


def _apart(first: Array, second: Array) -> float:
    return float(np.abs(np.log((first + 20) / (second + 20))).max())


def random_make(chance: Chance, table: Array) -> Make:
    scheme = chance.choices(["many", "few", "one", "wood", "printed", "black"], [27, 4, 24, 19, 17, 9])[0]
    source = {
        "wood": chance.wood,
        "black": chance.dark,
        "printed": chance.choice([chance.pale, chance.pale, chance.colour]),
    }.get(scheme, chance.choice([chance.vivid, chance.vivid, chance.vivid, chance.colour, chance.pastel]))
    least = _LEAST_CONTRAST * chance.choice([0.4, 1, 1, 2])
    drawn = sorted((source() for _ in range(12)), key=lambda colour: _apart(colour, table) < least)
    if scheme == "printed" and chance.odds(0.35):  # Only the print tells it from the table.
        drawn[:5] = [table * chance.uniform(0.92, 1.1) for _ in range(5)]
    elif scheme == "many" and chance.odds(0.4):  # Some piece of a bright set is always a dull one.
        drawn[:2] = [chance.vivid() * chance.uniform(0.3, 0.6), chance.pastel()]
    count = {"many": 7, "printed": chance.choice([1, 7, 7]), "few": 3}.get(scheme, 1)
    spread = chance.choice([0, 0.02, 0.09]) if scheme == "wood" else chance.choice([0, 0, 0.015])
    colours = [drawn[index % count] * (1 + chance.gauss(0, spread)) for index in range(7)]
    material = (
        scheme
        if scheme in ("wood", "printed")
        else chance.choices(["plain", "wood", "cloth"], [8, 1.2, 0.8])[0]
    )
    has_rim = chance.odds(0.6 if scheme == "black" else 0.04)
    return Make(
        colours=colours,
        material="plain" if scheme == "wood" and chance.odds(0.3) else material,
        thickness=chance.choices([0.01, chance.uniform(0.05, 0.2), chance.uniform(0.2, 0.45)], [1.5, 5, 3.5])[
            0
        ],
        side=chance.choice([chance.wood, chance.pale])() if has_rim or chance.odds(0.15) else None,
        side_tone=chance.uniform(0.35, 1.0),
        bevel=chance.choices(
            [1, chance.uniform(0.65, 0.92), chance.uniform(0.3, 0.65), 1.2], [3.5, 4, 2, 0.7]
        )[0],
        rim=chance.uniform(0.03, 0.08) * has_rim,
        rounding=chance.uniform(0.03, 0.11) * chance.odds(0.2),
        peg=chance.choice([0.15, 0.3, chance.uniform(0.3, 1.1), chance.uniform(0.6, 1.1)]) * chance.odds(0.2),
        opacity=chance.uniform(0.55, 0.9) if chance.odds(0.05) else 1.0,
    )


@cache
def _figures() -> list[Figure]:
    return [card.pieces for deck in Deck for card in shipped_deck(deck)]


def arrangement(chance: Chance, is_square: bool, sloppiness: float) -> tuple[list[Pose], Pose | None]:
    """Pieces about the origin, and perhaps one that lies on the others. A gap has a piece's own shape."""
    if not is_square and chance.odds(0.13):
        return strewn(FULL_SET, Room(np.zeros(2), np.full(2, 2.7)), chance.arrays), None
    figure = SQUARE if is_square else chance.choice(_figures())
    centre = np.concatenate([pose.corners for pose in figure]).mean(axis=0)
    turn, is_mirrored, size = chance.uniform(0, 360), chance.odds(0.5), 1 + sloppiness
    poses = []
    for pose in chance.sample(figure, len(figure)):
        x, y = ((pose.x, pose.y) - centre) * size + chance.arrays.normal(0, 0.3 * sloppiness, 2)
        pose = replace(pose, x=x, y=y, angle=pose.angle + chance.gauss(0, 25 * sloppiness))
        poses.append((pose.mirrored() if is_mirrored else pose).moved(turn=turn))
    if chance.odds(0.5):
        return poses, None
    inmost = sorted(poses, key=lambda pose: np.hypot(pose.x, pose.y) + chance.uniform(0, 1.0))
    taken, rest = inmost[0], inmost[chance.choice([1, 1, 1, 2]) :]
    under = chance.choice(rest)
    on_top = replace(taken, x=under.x + chance.gauss(0, 0.25), y=under.y, angle=chance.uniform(0, 360))
    return rest, on_top if chance.odds(0.4) else None


def _rounded(outline: Points, radius: float) -> Points:
    if not radius:
        return outline
    shape = shapely.Polygon(outline).buffer(-radius, join_style="mitre").buffer(radius, 2)
    return shapely.get_coordinates(shapely.orient_polygons(shape))[:-1]


def _face_tile(make: Make, colour: Array, materials: Materials, chance: Chance) -> Image:
    material = make.material if make.material != "printed" or chance.odds(0.95) else "plain"
    return getattr(materials, material)(colour)


def _draw_peg(canvas: Canvas, pose: Pose, make: Make, colour: Array, top: float, is_clear: bool) -> None:
    """It is labelled as whatever it hides."""
    centre = np.array([[pose.x, pose.y]])
    shaft = np.vstack([canvas.pixels(centre, top), canvas.pixels(centre, top + make.peg)])
    shadow = canvas.pixels(np.vstack([centre, centre + canvas.slant * make.peg * 0.5]), top)
    width, layer = canvas.unit * (0.18 if make.peg > 0.3 else 0.3), canvas.image.copy()
    stroke(layer, shadow, colour * canvas.chance.uniform(0.45, 0.8), width)
    stroke(layer, shaft, np.full(3, canvas.chance.uniform(60, 190)) if is_clear else colour * 0.7, width)
    stroke(layer, shaft[::-1] + 1, np.full(3, 245) if is_clear else colour * 1.1, width * 0.45)
    opacity = canvas.chance.uniform(0.35, 0.75) if is_clear else 0.95
    canvas.image = cv2.addWeighted(layer, opacity, canvas.image, 1 - opacity, 0)


def draw_pieces(
    canvas: Canvas, materials: Materials, poses: list[Pose], make: Make, base: float = 0.0
) -> list[int]:
    """Returns the number that each face is labelled with. Faces with no seam to see share one."""
    chance, top = canvas.chance, base + make.thickness
    outlines = [_rounded(pose.corners, make.rounding) for pose in poses]
    colours = chance.sample(make.colours, len(poses))
    canvas.cast_shadows(outlines, base, make.thickness)
    contrast, texels = chance.uniform(0.05, 0.3), chance.log_uniform(0.6, 1.8) * canvas.unit
    for index in np.argsort([pose.y for pose in poses]) if make.opacity == 1 else ():
        side = colours[index] if make.side is None else make.side
        canvas.draw_sides(outlines[index], base, top, side * make.side_tone, contrast)
    first = int(canvas.owner.max()) + 1
    seams = np.zeros_like(canvas.owner)
    is_puffed = make.rounding and chance.odds(0.4)
    for index, (pose, outline, colour) in enumerate(zip(poses, outlines, colours, strict=True)):
        face = canvas.pixels(outline, top)
        if make.rim and make.side is not None:
            fill(canvas.image, face, make.side)
            fill(canvas.owner, face, (TABLE,))
            face = canvas.pixels(inset(pose, make.rim), top)
        canvas.paint(face, _face_tile(make, colour, materials, chance), texels, make.opacity)
        fill(canvas.owner, face, (first + index,))
        if is_puffed:
            stitches = canvas.pixels(inset(pose, chance.uniform(0.05, 0.1)), top)
            stroke(canvas.image, stitches, colour * chance.uniform(0.6, 0.9), chance.uniform(1, 3), True)
        for at in range(len(face)) if make.bevel != 1 else ():
            stroke(seams, face[[at - 1, at]], (chance.uniform(70, 255),), 1 + chance.odds(canvas.unit / 250))
    gains = 1 + (make.bevel - 1) / 255 * seams.astype(np.float32)
    canvas.image = cv2.multiply(canvas.image, cv2.merge([gains] * 3), dtype=cv2.CV_8U)
    is_clear = chance.odds(0.6)
    for pose, colour in zip(poses, colours, strict=True) if make.peg else ():
        _draw_peg(canvas, pose, make, colour, top, is_clear)
    alike = [next(n for n, other in enumerate(colours) if _apart(colour, other) < 0.01) for colour in colours]
    return [first + (alike[index] if make.is_seamless else index) for index in range(len(poses))]
