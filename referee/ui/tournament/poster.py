"""A tournament's results as a square picture to post."""

import io

import pygame
from PIL import Image

from referee.results.wording import day_words, title_of
from referee.rules.tournament.standings import champion, standings, took_part
from referee.rules.tournament.state import Format, Tournament
from referee.ui import theme
from referee.ui.cafe.branding import Logo
from referee.ui.canvas import Canvas
from referee.ui.icons import draw_icon
from referee.ui.theme import Box

_SIDE = 1080
_ROWS = 7


def as_png(tournament: Tournament, venue: str, logo: Image.Image | None) -> bytes:
    """It needs no window."""
    pygame.font.init()
    ui = Canvas(pygame.Surface((_SIDE, _SIDE)), (_SIDE, _SIDE))
    ui.surface.fill(theme.NIGHT)
    words = Box(290, 0, 740, 0) if logo else Box(50, 0, 980, 0)
    if logo:
        Logo(logo).draw(ui, Box(50, 44, 210, 210))
    ui.paragraph(title_of(tournament), Box(words.x, 36, words.w, 130), 64, bold=True)
    for row, line in enumerate(filter(None, (venue, day_words(tournament)))):
        ui.text(line, Box(words.x, 168 + 44 * row, words.w, 44), 34, theme.MUTED)
    _draw_standings(ui, tournament)
    content = io.BytesIO()
    pygame.image.save(ui.surface, content, "png")
    return content.getvalue()


def _draw_standings(ui: Canvas, tournament: Tournament) -> None:
    best, came, banner = champion(tournament), took_part(tournament), Box(50, 284, 980, 190)
    lines = [line for line in standings(tournament) if line.player in came]
    is_on_points = tournament.plan.format is Format.POINTS
    ui.panel(banner, theme.PANEL if best is None else theme.GOLD, 28)
    if best is None:
        ui.text("Nobody won" if tournament.is_over else "The standings so far", banner, 60, bold=True)
    else:
        draw_icon(ui, "cup", (160, banner.centery), 130, theme.INK)
        label = f"The winner, on {lines[0].points} points" if is_on_points else "The winner"
        ui.text(label, Box(260, 300, 740, 48), 34, theme.INK, "left")
        ui.text(tournament.names[best], Box(260, 350, 740, 104), 84, theme.INK, "left", bold=True)
    others = [line for line in lines if line.player != best][:_ROWS]
    for line, row in zip(others, theme.rows(Box(50, 494, 980, 516), max(4, len(others)), 8), strict=False):
        ui.panel(row, radius=16)
        ui.text(str(line.rank), Box(row.x, row.y, 100, row.h), 38, theme.GOLD, bold=True)
        ui.text(
            tournament.names[line.player], Box(row.x + 104, row.y, 630, row.h), 42, align="left", bold=True
        )
        note = str(line.points) if is_on_points else line.note
        ui.text(
            note, Box(row.right - 236, row.y, 210, row.h), 38 if is_on_points else 30, theme.MUTED, "right"
        )
    ui.text(f"{len(lines)} players", Box(50, 1018, 980, 48), 30, theme.MUTED)
