import json

import pytest
from click.testing import CliRunner

from referee import judge, load_card, observe, read_picture
from referee.cli.main import program
from referee.paths import shipped_folder
from referee.simulator.samples import LIST_FILE, load_samples
from referee.sources.opening import open_source
from referee.table.setup.profile import load_profile
from referee.table.setup.session import TableSetup
from referee.table.table import setting_up
from tools.render_samples import PROFILE_FILE

SAMPLES = load_samples()


@pytest.mark.parametrize("photo", SAMPLES.photos, ids=lambda photo: photo.file.stem)
def test_each_photo_gets_its_expected_verdict(photo):
    assert judge(observe(read_picture(photo.file)), load_card(photo.card)).reason == photo.reason


def test_the_race_gets_its_expected_winner_and_time():
    race = SAMPLES.race
    result = json.loads(
        CliRunner().invoke(program, ["race", str(race.file), "--card", str(race.card), "--json"]).stdout
    )
    assert result["winner"] == race.winner
    assert race.seconds <= result["seconds"] <= race.clear


def test_the_sample_profile_fits_the_table_of_the_race():
    setup = TableSetup(load_profile(shipped_folder("calibration") / PROFILE_FILE))
    with open_source(SAMPLES.race.file) as source:
        report = next(
            report
            for report in (each.setup for each in map(setting_up(setup).step, source))
            if len(report.seats) == 2
        )
    assert report.saved_fits


def test_every_file_is_listed_and_the_folder_is_under_10_megabytes():
    files = set(shipped_folder("sample_footage").iterdir())
    listed = {file for sample in (SAMPLES.race, *SAMPLES.photos) for file in (sample.file, sample.card)}
    assert {file.name for file in files - listed} == {LIST_FILE, "README.md"}
    assert sum(file.stat().st_size for file in files) < 10e6
