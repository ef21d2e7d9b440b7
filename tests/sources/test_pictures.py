import io
import struct
import sys
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from referee.cards.library import load_card
from referee.errors import PictureError
from referee.judging.judge import judge
from referee.simulator.still import table
from referee.sources.pictures import read_picture
from referee.vision.observe import observe

pillow_heif.register_heif_opener()
CAT = load_card("cat")
PLAIN = table(CAT, size=(480, 400)).image
PHOTO = Image.fromarray(PLAIN[..., ::-1])
# What undoes each EXIF orientation.
STORED_AS = {2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 4: "FLIP_TOP_BOTTOM", 5: "TRANSPOSE", 6: "ROTATE_90"}
STORED_AS |= {7: "TRANSVERSE", 8: "ROTATE_270"}


def saved(picture, kind, **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def oriented(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return saved(PHOTO.transpose(Image.Transpose[STORED_AS[orientation]]), kind, exif=exif.tobytes())


@pytest.fixture
def read(tmp_path):
    def read_bytes(content):
        (tmp_path / "föto 七巧板.jpg").write_bytes(content)
        return read_picture(tmp_path / "föto 七巧板.jpg")

    return read_bytes


COLOUR_FORMS = {
    "progressive": lambda: saved(PHOTO, "JPEG", progressive=True),
    "cmyk": lambda: saved(PHOTO.convert("CMYK"), "JPEG"),
    "cmyk tiff": lambda: saved(PHOTO.convert("CMYK"), "TIFF"),
    "webp": lambda: saved(PHOTO, "WEBP"),
    "bmp": lambda: saved(PHOTO, "BMP"),
    "palette": lambda: saved(PHOTO.quantize(), "PNG"),
    "opaque alpha": lambda: saved(PHOTO.convert("RGBA"), "PNG"),
    "16-bit": lambda: cv2.imencode(".png", PLAIN.astype(np.uint16) * 257)[1].tobytes(),
    "16-bit tiff": lambda: cv2.imencode(".tif", PLAIN.astype(np.uint16) * 257)[1].tobytes(),
    "turned heic": lambda: oriented("HEIF", 6),
    "turned png": lambda: oriented("PNG", 8),
    **{f"orientation {n}": lambda n=n: oriented("JPEG", n) for n in STORED_AS},
}


@pytest.mark.parametrize("form", COLOUR_FORMS)
def test_every_colour_form_gives_the_plain_picture(read, form):
    assert cv2.absdiff(read(COLOUR_FORMS[form]()), PLAIN).mean() < 2.5


@pytest.mark.parametrize(("kind", "white"), [("u1", 255), ("u2", 65535), ("u2", 4095), ("f4", 1)])
def test_grey_of_any_depth_keeps_its_levels(read, kind, white):
    grey = cv2.cvtColor(PLAIN, cv2.COLOR_BGR2GRAY)
    image = read(saved(Image.fromarray((grey / 255 * white).astype(kind)), "TIFF" if kind == "f4" else "PNG"))
    assert cv2.absdiff(image, cv2.merge([grey] * 3)).max() <= 1


@pytest.mark.parametrize(("ink", "ground"), [(0, 255), (255, 0)])
def test_a_transparent_ground_never_hides_what_is_drawn(read, ink, ground):
    picture = Image.new("LA", (40, 40), (ink, 0))
    picture.paste((ink, 255), (10, 10, 30, 30))
    image = read(saved(picture, "PNG"))
    assert (image[20, 20, 0], image[0, 0, 0]) == (ink, ground)


@pytest.mark.parametrize("form", ["grey", "cut out", "cmyk", "webp", "50 megapixels"])
def test_the_verdict_is_that_of_the_plain_picture(read, form):
    if form == "cut out":
        content = cv2.imencode(
            ".png", np.dstack([PLAIN, np.where(PLAIN.min(axis=2) < 175, 255, 0).astype("u1")])
        )[1]
    elif form == "50 megapixels":
        content = cv2.imencode(".jpg", cv2.resize(PLAIN, (7800, 6500)))[1]
    else:
        content = saved(PHOTO.convert("L"), "JPEG") if form == "grey" else COLOUR_FORMS[form]()
    scene = observe(read(bytes(content)))
    assert judge(scene, CAT).accepted and not judge(scene, load_card("house")).accepted


@pytest.mark.parametrize("size", [(12_000, 11_000), (40_000, 2), (90_000, 90_000)])
def test_a_picture_past_the_limits_is_refused_from_its_header(read, size):
    png = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", *size) + png[24:29]
    with pytest.raises(PictureError, match="120 megapixels"):
        read(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


@pytest.mark.parametrize(
    ("name", "words"), [("gone.jpg", "no file"), ("", "folder"), ("a\0b", "Cannot read|no file")]
)
def test_a_bad_path_is_named(tmp_path, name, words):
    with pytest.raises(PictureError, match=words):
        read_picture(tmp_path / name)


@pytest.mark.parametrize(
    ("content", "words"), [(b"", "is empty"), (b"%!PS-Adobe-3.0 EPSF-3.0", "not a picture")]
)
def test_a_file_that_is_no_picture_is_refused(read, content, words):
    with pytest.raises(PictureError, match=words):
        read(content)


SMALL = [saved(PHOTO.reduce(8), kind) for kind in ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "HEIF")]
sharing_the_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@sharing_the_folder
@given(st.sampled_from(SMALL), st.floats(0, 0.95))
def test_a_truncated_picture_is_always_refused(read, content, share):
    with pytest.raises(PictureError):
        read(content[: int(len(content) * share)])


@sharing_the_folder
@given(st.sampled_from(SMALL), st.integers(0, 700), st.binary(min_size=1, max_size=6))
def test_a_damaged_picture_is_read_or_refused_in_one_line(read, content, at, patch):
    try:
        image = read(content[:at] + patch + content[at + len(patch) :])
    except PictureError as error:
        assert "\n" not in str(error)
    else:
        assert image.dtype == np.uint8 and image.shape[2] == 3


def test_without_the_heic_library_such_a_file_is_named_for_what_it_is(tmp_path, monkeypatch):
    (path := tmp_path / "photo.jpg").write_bytes(saved(PHOTO, "HEIF"))
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(PictureError, match=r"is a HEIC picture.*Save it as a JPEG"):
        read_picture(path)
    path.write_bytes(saved(PHOTO, "PNG"))
    assert (read_picture(path) == PLAIN).all()
