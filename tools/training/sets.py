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
from referee.geometry.pieces import FULL_SET, Kind, Pose
from referee.geometry.set_fit import inset
from referee.simulator.arranging import Room, strewn, with_one_extra
from tools.training.canvas import HAND, TABLE, Canvas, fill, scaled, stroke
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
    miscut: float
    gloss: float

    @property
    def is_seamless(self) -> bool:
        return self.bevel == 1 and not self.rim and self.material == "plain"


def _apart(first: Array, second: Array) -> float:
    return float(np.abs(np.log((first + 20) / (second + 20))).max())


def flush_make(make: Make) -> Make:
    """All of one plain colour, with no seam to see."""
    return replace(make, colours=make.colours[:1] * 7, material="plain", bevel=1, rim=0, rounding=0, peg=0)


def random_make(chance: Chance, table: Array) -> Make:
    scheme = chance.choices(["many", "few", "one", "wood", "printed", "black"], [36, 4, 20, 17, 15, 8])[0]
    source = {
        "wood": chance.wood,
        "black": chance.dark,
        "printed": chance.choice([chance.pale, chance.pale, chance.colour]),
    }.get(scheme, chance.choice([chance.vivid, chance.vivid, chance.vivid, chance.colour, chance.pastel]))
    least = _LEAST_CONTRAST * chance.choice([0.5, 1, 1.5, 2, 2])
    drawn = sorted((source() for _ in range(12)), key=lambda colour: _apart(colour, table) < least)
    if scheme == "printed" and chance.odds(0.35):  # Only the print tells it from the table.
        drawn[:5] = [table * chance.uniform(0.92, 1.1) for _ in range(5)]
    elif scheme == "many" and chance.odds(0.6):  # Some piece of a bright set is always a dull one.
        dull = (chance.choice([chance.deep, chance.deep, chance.pastel, chance.colour])() for _ in range(3))
        drawn[:0] = [colour for colour in dull if _apart(colour, table) > least]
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
        thickness=chance.choices(
            [0.01, chance.uniform(0.05, 0.2), chance.uniform(0.2, 0.55)], [1.8, 4.7, 3.5]
        )[0],
        side=chance.choice([chance.wood, chance.pale, chance.wood if has_rim else chance.dark])()
        if has_rim or chance.odds(0.15)
        else None,
        side_tone=chance.choice([chance.uniform(0.35, 1.0), chance.uniform(0.7, 1.0)]),
        bevel=chance.choices(
            [1, chance.uniform(0.65, 0.92), chance.uniform(0.3, 0.65), 1.2], [4, 3.7, 2, 0.7]
        )[0],
        rim=chance.uniform(0.03, 0.08) * has_rim,
        rounding=chance.uniform(0.03, 0.11) * chance.odds(0.2),
        peg=chance.choice([0.15, 0.3, chance.uniform(0.3, 1.1), chance.uniform(0.6, 1.3)])
        * chance.odds(0.25),
        opacity=chance.uniform(0.55, 0.9) if chance.odds(0.06) else 1.0,
        miscut=chance.uniform(0.01, 0.04) * chance.odds(0.2),
        gloss=chance.log_uniform(10, 80) * chance.odds(0.25),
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
        x, y = ((pose.x, pose.y) - centre) * size + chance.arrays.normal(0, 0.3 * min(sloppiness, 0.15), 2)
        pose = replace(pose, x=x, y=y, angle=pose.angle + chance.gauss(0, 25 * min(sloppiness, 0.25)))
        poses.append((pose.mirrored() if is_mirrored else pose).moved(turn=turn))
    if chance.odds(0.5):
        return poses, None
    inmost = sorted(poses, key=lambda pose: np.hypot(pose.x, pose.y) + chance.uniform(0, 1.0))
    taken, rest = inmost[0], inmost[chance.choice([1, 1, 1, 2]) :]
    under = chance.choice(rest)
    on_top = replace(taken, x=under.x + chance.gauss(0, 0.25), y=under.y, angle=chance.uniform(0, 360))
    if chance.odds(0.4):  # What shows all round a small piece on a large one is not its sides.
        under = max(rest, key=lambda pose: pose.polygon.area)
        x, y = chance.arrays.normal((under.x, under.y), 0.07)
        on_top = replace(under, kind=Kind.SMALL, x=x, y=y, angle=under.angle + chance.gauss(0, 15))
    return rest, on_top if chance.odds(0.4) else None


def stray_beside(poses: list[Pose], chance: Chance) -> Pose:
    """An eighth piece, joined on or lying near."""
    stray = with_one_extra(poses, chance.choice(FULL_SET[1:]), chance.arrays)[-1]
    if chance.odds(0.6):
        return stray
    outward = np.array([stray.x, stray.y]) - np.mean([(pose.x, pose.y) for pose in poses], axis=0)
    x, y = (stray.x, stray.y) + outward * chance.uniform(0.1, 0.5)
    return replace(stray, x=x, y=y, angle=stray.angle + chance.gauss(0, 25))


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
    chance, layer = canvas.chance, canvas.image.copy()
    width = canvas.unit * (chance.uniform(0.14, 0.28) if make.peg > 0.3 else 0.3)
    stroke(layer, shadow, colour * chance.uniform(0.45, 0.85), width)
    body = chance.uniform(60, 200) * 0.75 + colour * chance.uniform(0, 0.5) if is_clear else colour * 0.7
    stroke(layer, shaft, body, width)
    stroke(layer, shaft[::-1] + 1, body * chance.uniform(1.1, 1.6), width * chance.uniform(0.2, 0.6))
    opacity = chance.uniform(0.4, 0.95) if is_clear else 0.95
    canvas.image = cv2.addWeighted(layer, opacity, canvas.image, 1 - opacity, 0)


def _draw_mark(canvas: Canvas, pose: Pose, ink: Array, top: float) -> None:
    """A number or a maker's stamp."""
    x, y = canvas.pixels(np.array([pose.x, pose.y]), top) + np.array([-0.12, 0.12]) * canvas.unit
    letter, size = canvas.chance.choice("1234567AB@"), canvas.unit / 70
    cv2.putText(canvas.image, letter, (round(x), round(y)), 0, size, ink.tolist(), 2)


def _light_faces(canvas: Canvas, make: Make, first: int, is_puffed: bool) -> None:
    """A stuffed face darkens towards its edge, and a glossy one reflects the room."""
    is_face = ((canvas.owner >= first) & (canvas.owner != HAND)).view(np.uint8)
    if is_puffed:
        seams = cv2.morphologyEx(canvas.owner, cv2.MORPH_GRADIENT, np.ones((3, 3)))
        inward = cv2.distanceTransform((seams == 0).view(np.uint8), cv2.DIST_L2, 3) / canvas.unit
        dome = np.exp(-inward / canvas.chance.uniform(0.05, 0.15))
        lit = np.roll(dome, (0.1 * canvas.unit * canvas.slant.clip(-1, 1)).astype(int), (1, 0))
        canvas.image = scaled(canvas.image, 1 - is_face * canvas.chance.uniform(0.1, 0.3) * (2 * dome - lit))
    if make.gloss:
        canvas.image = cv2.add(canvas.image, canvas.sheen(make.gloss) * is_face[..., None])


def draw_pieces(
    canvas: Canvas, materials: Materials, poses: list[Pose], make: Make, base: float = 0.0
) -> list[int]:
    """Returns the number that each face is labelled with. Faces with no seam to see share one."""
    chance, top = canvas.chance, base + make.thickness
    miscut = 0 if make.is_seamless or make.rim else make.miscut
    cut = (pose.corners + chance.arrays.normal(0, miscut, pose.corners.shape) for pose in poses)
    outlines = [_rounded(corners, make.rounding) for corners in cut]
    colours = make.colours[-len(poses) :]
    canvas.cast_shadows(outlines, base, make.thickness)
    contrast, texels = chance.log_uniform(0.03, 0.3), chance.log_uniform(0.6, 1.8) * canvas.unit
    bounce = chance.uniform(0, 0.25) * chance.odds(0.4)  # of the table's light, which greys the sides
    for index in np.argsort([pose.y for pose in poses]) if make.opacity == 1 else ():
        side = colours[index] if make.side is None else make.side
        side = side + (160 - side) * bounce
        canvas.draw_sides(outlines[index], base, top, side * make.side_tone, contrast)
    first = int(canvas.owner.max()) + 1
    seams = np.zeros_like(canvas.owner)
    is_puffed = bool(make.rounding) and not make.is_seamless and chance.odds(0.4)
    ink = chance.choice([chance.dark, chance.pale])() if chance.odds(0.06) else None
    seam_width = chance.choices([1, 2, canvas.unit * chance.uniform(0.04, 0.08)], [7, 2, 1])[0]
    for index, (pose, outline, colour) in enumerate(zip(poses, outlines, colours, strict=True)):
        face = canvas.pixels(outline, top)
        if make.rim and make.side is not None:
            fill(canvas.image, face, make.side)
            fill(canvas.owner, face, (TABLE,))
            face = canvas.pixels(inset(pose, make.rim), top)
        canvas.paint(face, _face_tile(make, colour, materials, chance), texels, make.opacity)
        fill(canvas.owner, face, (first + index,))
        if ink is not None:
            _draw_mark(canvas, pose, ink, top)
        if is_puffed:
            stitches = canvas.pixels(inset(pose, chance.uniform(0.05, 0.1)), top)
            stroke(canvas.image, stitches, colour * chance.uniform(0.6, 0.9), chance.uniform(1, 3), True)
        for at in range(len(face)) if make.bevel != 1 else ():
            stroke(seams, face[[at - 1, at]], (chance.uniform(70, 255),), seam_width)
    gains = 1 + (make.bevel - 1) / 255 * seams.astype(np.float32)
    canvas.image = cv2.multiply(canvas.image, cv2.merge([gains] * 3), dtype=cv2.CV_8U)
    _light_faces(canvas, make, first, is_puffed)
    is_clear = chance.odds(0.6)
    for pose, colour in zip(poses, colours, strict=True) if make.peg else ():
        _draw_peg(canvas, pose, make, colour, top, is_clear)
    alike = [next(n for n, other in enumerate(colours) if _apart(colour, other) < 0.01) for colour in colours]
    return [first + (alike[index] if make.is_seamless else index) for index in range(len(poses))]
