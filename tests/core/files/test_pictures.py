import io
import random
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from core.engine.refusal import Refusal
from core.files.apart import apart
from core.files.pictures import CARD_SIZE, card_picture, grey_photo
from tests.support.server import ROOT, SAMPLES

RED, BLUE, PAPER = (255, 0, 0), (0, 0, 255), (255, 250, 242)
MIDDLE, TOP, BOTTOM, LEFT, RIGHT = (640, 440), (640, 50), (640, 830), (20, 440), (1260, 440)


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def red_and_blue():
    picture = Image.new("RGB", (320, 220), RED)
    picture.paste(BLUE, (160, 0, 320, 220))
    return picture


def colour_at(content, point):
    card = Image.open(io.BytesIO(card_picture(content)))
    assert (card.format, card.size) == ("JPEG", CARD_SIZE)
    return pytest.approx(card.getpixel(point), abs=8)


def refusal_of(content):
    with pytest.raises(Refusal) as caught:
        card_picture(content)
    return caught.value.code


def png_claiming(width, height):
    png = saved(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "RGB"), ("PNG", "P"), ("JPEG", "RGB"), ("JPEG", "CMYK"), ("WEBP", "RGBA")],
)
def test_each_kind_of_file_gives_the_same_card(kind, mode):
    content = saved(red_and_blue().convert(mode), kind)
    assert (colour_at(content, LEFT), colour_at(content, RIGHT)) == (RED, BLUE)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_taken_sideways_is_turned_upright_and_not_cropped(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    content = saved(red_and_blue(), kind, exif=exif)
    assert [colour_at(content, point) for point in (TOP, BOTTOM, LEFT)] == [RED, BLUE, PAPER]


def test_nothing_but_pixels_is_kept():
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "secret"
    text = PngImagePlugin.PngInfo()
    text.add_text("comment", "secret")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"exif": exif, "comment": "secret", "xmp": b"secret", "icc_profile": profile}
    for content in (
        saved(red_and_blue(), "JPEG", **extras) + b"secret",
        saved(red_and_blue(), "PNG", pnginfo=text),
    ):
        card = card_picture(content)
        assert b"secret" in content
        assert b"secret" not in card
        assert all(key.startswith("jfif") for key in Image.open(io.BytesIO(card)).info)


def test_broken_metadata_does_not_cost_the_picture():
    content = saved(red_and_blue(), "PNG", exif=b"Exif\0\0nonsense", icc_profile=b"nonsense")
    assert colour_at(content, LEFT) == RED


def test_transparency_becomes_paper_not_black():
    assert colour_at(saved(Image.new("RGBA", (32, 22)), "PNG"), MIDDLE) == PAPER


def test_a_sixteen_bit_scan_keeps_its_greys():
    assert colour_at(saved(Image.new("I;16", (32, 22), 0x8080), "PNG"), MIDDLE) == (128, 128, 128)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("size", [(9000, 1), (1, 9000)])
def test_a_picture_one_pixel_thin_is_taken(size, kind):
    content = saved(Image.new("RGB", size, RED), kind)
    assert colour_at(content, (5, 5)) == PAPER
    assert sorted(grey_photo(content).size) == [1, 2560]


@pytest.mark.parametrize(
    "content",
    [b"", b"<svg/>", b"%PDF-1.7", b"\0\0\0\x18ftypisom", saved(red_and_blue(), "GIF")],
    ids=["empty", "svg", "pdf", "film", "gif"],
)
def test_other_files_are_refused(content):
    assert refusal_of(content) == "library.picture_unknown"


def test_ten_megabytes_are_the_limit():
    content = saved(red_and_blue(), "JPEG").ljust(10 * 2**20, b"\0")
    assert colour_at(content, LEFT) == RED
    assert refusal_of(content + b"\0") == "library.picture_too_heavy"


@pytest.mark.parametrize("size", [(10_000, 6_501), (60_000, 60_000)])
def test_too_many_pixels_are_refused_before_they_are_decoded(size):
    assert refusal_of(png_claiming(*size)) == "library.picture_too_large"


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_half_a_file_is_refused_as_damaged(kind):
    noise = Image.frombytes("L", (99, 99), random.Random(1).randbytes(99 * 99))
    content = saved(noise, kind)
    assert refusal_of(content[: len(content) // 2]) == "library.picture_damaged"


def test_an_iphones_heic_is_taken_upright_for_a_card_and_for_the_camera():
    content = (SAMPLES / "pictures" / "on-its-side.heic").read_bytes()
    assert [colour_at(content, point) for point in (TOP, BOTTOM, LEFT)] == [RED, BLUE, PAPER]
    assert b"Pear phone" in content
    assert b"Pear phone" not in card_picture(content)
    assert grey_photo(content).size == (64, 128)
    assert refusal_of(content[: len(content) // 2]) == "library.picture_damaged"


def test_heic_is_loaded_for_the_first_such_file():
    script = "import sys, core.files.pictures; print([m for m in sys.modules if 'heif' in m])"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"[]"


def test_with_no_library_for_heic_such_a_file_has_a_way_on_and_the_others_are_read(monkeypatch):
    for library in ("pillow_heif", "pi_heif"):
        monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(Refusal, match="Save this one as a JPEG"):
        grey_photo((SAMPLES / "pictures" / "on-its-side.heic").read_bytes())
    assert colour_at(saved(red_and_blue(), "JPEG"), LEFT) == RED


def test_a_process_of_its_own_gives_the_same_picture_or_refusal(monkeypatch):
    content = saved(red_and_blue(), "JPEG")
    assert apart(card_picture, [content[:99], content[99:]]) == card_picture(content)
    with pytest.raises(Refusal, match="more than 65 megapixels"):
        apart(card_picture, [png_claiming(9000, 9000)])
    monkeypatch.setattr(sys, "executable", "no-python")
    with pytest.raises(Refusal, match="Close other programs"):
        apart(card_picture, [content])
