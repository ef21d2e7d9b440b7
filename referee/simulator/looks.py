"""The kinds of tangram set that people own."""

from dataclasses import dataclass

from referee.arrays import Colour

_RED, _ORANGE, _YELLOW = (52, 48, 214), (42, 128, 242), (48, 208, 244)
_GREEN, _BLUE, _VIOLET, _PINK = (84, 168, 66), (200, 118, 40), (168, 72, 128), (176, 136, 242)
_RAINBOW = (_RED, _BLUE, _GREEN, _VIOLET, _PINK, _YELLOW, _ORANGE)
_PLAIN = (_RED, _BLUE, _GREEN, _VIOLET)
_WOODS = tuple(
    (round(122 * tone), round(174 * tone), round(216 * tone)) for tone in (1, 0.94, 1.03, 0.97, 0.91)
)

LOOKS = (
    "seven-colours",
    "repeated-colours",
    "one-colour",
    "seamless",
    "wood",
    "pale-rims",
    "pegs",
    "printed",
    "thick",
)


@dataclass(frozen=True)
class SetLook:
    """`colours` follow FULL_SET. Each top has a border `edge` units wide: a rim, or else a darker bevel."""

    colours: tuple[Colour, ...]
    thickness: float = 0.12
    edge: float = 0.018
    rim: Colour | None = None
    grain: bool = False
    pegs: bool = False
    is_printed: bool = False

    @property
    def is_flush(self) -> bool:
        return self.edge == 0


def set_look(name: str, variant: int = 0) -> SetLook:
    """`variant` gives each seat other colours, as a boxed game does."""
    turned = tuple(_RAINBOW[(index + 2 * variant) % 7] for index in range(7))
    plain = (_PLAIN[variant % len(_PLAIN)],) * 7
    looks = (
        SetLook(turned),
        SetLook(tuple(turned[index] for index in (0, 1, 2, 0, 0, 1, 2))),
        SetLook(plain, edge=0.022),
        SetLook(plain, thickness=0.07, edge=0),
        SetLook((_WOODS * 3)[variant % 5 :][:7], thickness=0.15, edge=0.022, grain=True),
        SetLook(((30, 28, 27),) * 7, thickness=0.08, edge=0.055, rim=(188, 208, 220)),
        SetLook(turned, thickness=0.2, pegs=True),
        SetLook(turned, thickness=0.04, is_printed=True),
        SetLook(plain, thickness=0.32, edge=0.022),
    )
    if name not in LOOKS:
        raise ValueError(f"look must be one of {LOOKS}, not {name!r}")
    return looks[LOOKS.index(name)]


def shows_up(look: str, surface: str) -> bool:
    """Whether anyone would play with this set on this table. Nobody puts black pieces on a black one."""
    return (look, surface) not in {("pale-rims", "dark"), ("pale-rims", "cloth")}
