from functools import partial
from random import Random

from PIL import Image

from referee.cards.shipped import shipped_cards
from referee.errors import CameraError
from referee.modes.cafe.options import CafeSettings, keep_logo
from referee.modes.cafe.session import CafeSession
from referee.ui.cafe.pin import AskPin, ChoosePin
from referee.ui.cafe.screen import CafeScreen, cafe_doorway
from tests.modes.solo.scripted import ScriptedTable
from tests.ui.driver import action_of


def test_cafe(app, read):
    def no_camera():
        raise CameraError("…")

    keep_logo(Image.new("RGB", (300, 200), "teal"))
    options = CafeSettings(name="Café Nord", prize="Nord " * 10, claim_when="17:00", offer_languages=True)
    app.push(screen := CafeScreen(app, no_camera, options))
    read("cafe-starting")
    app.tick()
    read("cafe-no-camera")
    read("cafe-doorway", make=partial(cafe_doorway, app))
    table = ScriptedTable()
    screen.session = cafe = CafeSession(table.pieces, shipped_cards(), app.keeper, options, Random(1))

    def read_cafe(name, *presses):
        """Made-up names and codes stay in the language in which they were drawn."""
        drawn = [word for each in cafe.board.times for word in (each.name, each.public_name, each.claim)]
        seats = [cafe.name_at(seat) for seat in table.moved_at]
        read(name, *presses, known=["Café", *drawn, *seats])

    read_cafe("cafe-attract-empty")
    for seats in (["Seat 1"], ["Seat 1", "Seat 2"]):
        for seat in seats:
            table.finish(seat)
        table.wait(cafe, 1)
        read_cafe(f"cafe-lobby-{len(seats)}")
        table.wait(cafe, 40)
        read_cafe(f"cafe-race-{len(seats)}")
        for seat in seats:
            table.finish(seat)
            table.wait(cafe, 1)
            read_cafe(f"cafe-finish-{len(seats)}-{seat[-1]}")
    cafe.sign("Seat 1", "Maximiliane")
    read_cafe("cafe-result")
    cafe.reset()
    read_cafe("cafe-attract")
    read("cafe-pin", make=lambda: AskPin().before(print))
    read("cafe-new-pin", make=lambda: ChoosePin(print, print))
    screen._open_menu()
    read_cafe("StaffMenu")
    read_cafe("BoardPage", "Boards, claim codes and prizes")
    read("staff-delete", make=action_of(app, "Delete"), known=[each.name for each in cafe.board.times])
    read_cafe("NamesPage", "Back", "Names to allow: 1")
    read_cafe("VisitsPage", "Back", "Visits per day")
    read("staff-logo", "Back", "Logo", known=["cafe-logo.png"])
