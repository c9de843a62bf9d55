import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import ExifTags, Image

from tests.support.classroom import HD, Camera, photograph, seat_class
from tests.support.server import run_command


@pytest.fixture(scope="module")
def photo():
    """Cards 1 to 3 of the dial of 12: mood 3, mood 11, and one held between two."""
    poses = [(1, 2, 0), (2, 10, 0), (3, 0, 22.5)]
    pupils = [
        replace(pupil, card=card, mood=mood, askew=off, lean=(0, 0))
        for pupil, (card, mood, off) in zip(seat_class(0), poses, strict=False)
    ]
    return photograph(pupils, 0, Camera(HD), dial=12)


def saved(picture, kind, **options):
    content = io.BytesIO()
    picture.save(content, kind, **options)
    return content.getvalue()


def on_its_side(picture):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(picture.rotate(90, expand=True), "JPEG", exif=exif)


@pytest.mark.parametrize(
    "save",
    [
        on_its_side,
        lambda picture: saved(picture.convert("RGBA"), "WEBP"),
        lambda picture: saved(Image.fromarray(np.asarray(picture, np.uint16) * 257), "PNG"),
    ],
    ids=["a phone on its side", "WebP", "16 bits"],
)
def test_each_card_is_a_row_and_an_unsure_one_has_no_mood(tmp_path, photo, save):
    file = tmp_path / "3학년 2반.jpg"
    file.write_bytes(save(Image.open(io.BytesIO(photo))))
    result = run_command("read-dials", file, "--dial", 12)
    assert (result.returncode, result.stdout) == (0, "card,mood\n1,3\n2,11\n3,\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "could not be opened"),
        (lambda photo: b"card,mood", "not a PNG, JPEG, HEIC or WebP"),
        (lambda photo: photo[:9000], "damaged or incomplete"),
        (lambda photo: photo.ljust(26 * 2**20), "larger than 25 MB"),
        (lambda photo: saved(Image.new("1", (9000, 8000)), "PNG"), "more than 65 megapixels"),
        (lambda photo: saved(Image.open(io.BytesIO(photo)).rotate(30), "PNG"), "looks tilted"),
    ],
)
def test_a_bad_picture_is_named_and_no_result_is_printed(tmp_path, photo, content, cause):
    good, bad = tmp_path / "good.jpg", tmp_path / "bad.jpg"
    good.write_bytes(photo)
    if content:
        bad.write_bytes(content(photo))
    result = run_command("read-dials", good, bad)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(str(bad))
    assert cause in result.stderr
