"""A tournament's results as a square picture to post."""

from PIL import Image

from referee.language import tr, tr_n
from referee.modes.tournament.script import name_of
from referee.results.wording import day_words, title_of
from referee.rules.tournament.standings import champion, standings, took_part
from referee.rules.tournament.state import Format, Tournament
from referee.ui import theme
from referee.ui.kit import Column, Grid, Icon, Panel, Part, Row, Text, Title
from referee.ui.kit.stacks import png_of
from referee.ui.logo import Logo
from referee.ui.tournament.panels import standing_row

_SIZE = (1080, 1080)
_ROWS = 7


def as_png(tournament: Tournament, venue: str, logo: Image.Image | None) -> bytes:
    return png_of(_poster(tournament, venue, Logo(logo) if logo else None), _SIZE, theme.NIGHT)


def _poster(tournament: Tournament, venue: str, logo: Logo | None) -> Part:
    best, came = champion(tournament), took_part(tournament)
    lines = [line for line in standings(tournament) if line.player in came]
    about = (line and Text(line, 34, theme.MUTED, lines=1) for line in (venue, day_words(tournament)))
    title = Column(Text(title_of(tournament), 64, bold=True, height=130), *about, gap=0, grow=1)
    banner: Part = Panel(
        Title(tr("Nobody won") if tournament.is_over else tr("The standings so far"), 60), height=190
    )
    if best is not None:
        on_points = tr_n("The winner, on {n} point", "The winner, on {n} points", lines[0].points)
        label = Text(
            on_points if tournament.plan.format is Format.POINTS else tr("The winner"), 34, theme.INK, "left"
        )
        words = Column(label, Title(name_of(tournament, best), 84, theme.INK, "left"), gap=0, grow=1)
        banner = Row(Icon("cup", 130, theme.INK), words, fill=theme.GOLD, pad=(40, 0), gap=36, height=190)
    rows = [standing_row(tournament, line, 42) for line in lines if line.player != best][:_ROWS]
    count = Text(tr_n("{n} player", "{n} players", len(lines)), 30, theme.MUTED)
    table = Panel(Grid(rows, 1, 4, gap=8, grow=1), grow=1)
    return Column(
        Row(logo.part(210) if logo else None, title, gap=30), banner, table, count, pad=(50, 30), gap=20
    )
