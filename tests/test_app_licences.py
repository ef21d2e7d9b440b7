import pytest

from tools.app import licences


def test_a_library_whose_licence_is_unknown_stops_the_build(tmp_path):
    entries = [(name, str(tmp_path / name), "BINARY") for name in ("libssl.so.3", "libmystery.so.1")]
    with pytest.raises(SystemExit, match=r"No licence is known for [^,]*libmystery\.so\.1\. "):
        licences.gather(entries, tmp_path / "licences")


def test_gpl_libraries_are_found_in_a_built_app(tmp_path):
    for name in ("libx264.164.dylib", "libx265-1a2b.so.215", "libavcodec.so.63", "readline.py"):
        (tmp_path / name).touch()
    assert licences.gpl_libraries(tmp_path) == ["libx264.164.dylib", "libx265-1a2b.so.215"]
