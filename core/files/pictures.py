"""A host's pictures: one for a card of their own, or a photo of the class holding up dials."""

import io
import struct
from contextlib import suppress
from importlib import import_module

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from core.engine.refusal import Refusal
from core.files.limits import MEGABYTE

MAX_MEGABYTES = 10
MAX_PHOTO_MEGABYTES = 25
MAX_MEGAPIXELS = 65  # a phone's "50" are 50.1, and its "64" are 64.2
CARD_SIZE = (1280, 880)  # the drawn cards' shape, so that every screen lays both out alike

_PHOTO_WIDTH = 2560
_PAPER = "#FFFAF2"
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error)  # of decoders
_HEIC_BRANDS = (b"hei", b"hev", b"mif1", b"msf1")
_HEIC_LIBRARIES = ("pillow_heif", "pi_heif")  # pyproject.toml says which is installed where


def card_picture(content: bytes) -> bytes:
    """Make a JPEG of `CARD_SIZE`. Nothing is cropped: margins fill what is left free."""
    picture = _decoded(content, MAX_MEGABYTES, "RGB", max(CARD_SIZE)).convert("RGBA")
    if profile := picture.info.get("icc_profile"):  # a phone's wider colours look dull without it
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, inPlace=True)
    scale = min(CARD_SIZE[0] / picture.width, CARD_SIZE[1] / picture.height)
    picture = picture.resize(_scaled_size(picture, scale), Image.Resampling.LANCZOS)

    # A new image, so that no place, date, camera or comment can come along.
    card = Image.new("RGB", CARD_SIZE, _PAPER)
    corner = (card.width - picture.width) // 2, (card.height - picture.height) // 2
    card.paste(picture, corner, mask=picture)
    saved = io.BytesIO()
    card.save(saved, "JPEG", quality=82, optimize=True)
    return saved.getvalue()


def grey_photo(content: bytes) -> Image.Image:
    """Decode a photo of the class, upright and grey. It stays in memory."""
    photo = _decoded(content, MAX_PHOTO_MEGABYTES, "L", _PHOTO_WIDTH)
    if not photo.has_transparency_data:
        return photo
    paper = Image.new("L", photo.size, "white")
    paper.paste(photo, mask=photo)
    return paper


def _decoded(content: bytes, most_megabytes: int, mode: str, width: int) -> Image.Image:
    """Decode and shrink a picture that is within the limits, or say what is wrong with it."""
    if len(content) > most_megabytes * MEGABYTE:
        raise Refusal("library.picture_too_heavy", limit=most_megabytes)
    is_heic = content[4:8] == b"ftyp" and content.startswith(_HEIC_BRANDS, 8)
    if is_heic:
        _load_heic()
    formats = ("HEIF",) if is_heic else ("PNG", "JPEG", "WEBP")
    try:
        picture = Image.open(io.BytesIO(content), formats=formats)
        if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
            raise Refusal("library.picture_too_large", limit=MAX_MEGAPIXELS)
        return _shrunk(picture, mode, width)
    except Image.DecompressionBombError as error:
        raise Refusal("library.picture_too_large", limit=MAX_MEGAPIXELS) from error
    except UnidentifiedImageError as error:  # as a HEIC file is, without its end
        raise Refusal(
            "library.picture_damaged" if is_heic else "library.picture_unknown"
        ) from error
    except _DAMAGE as error:
        raise Refusal("library.picture_damaged") from error


def _load_heic() -> None:
    for library in _HEIC_LIBRARIES:
        with suppress(ImportError):
            register = import_module(library).register_heif_opener
            register(thumbnails=False, depth_images=False, aux_images=False)
            return
    raise Refusal("camera.no_heic")


def _shrunk(picture: Image.Image, mode: str, width: int) -> Image.Image:
    """Decode a picture, upright and at most so wide or high, as L or RGB and any alpha."""
    needed = _scaled_size(picture, min(1, width / max(picture.size)))
    picture.draft(mode, needed)  # a JPEG decodes much faster at a fraction
    picture.load()
    if picture.mode == "I;16":  # converting would clip it to white
        picture = picture.point(lambda value: value / 257)
    mode += "A" * picture.has_transparency_data
    if picture.mode != mode:
        picture = picture.convert(mode)
    picture = picture.resize(needed, Image.Resampling.LANCZOS, reducing_gap=2)
    with suppress(*_DAMAGE, TypeError):  # broken metadata is no reason to refuse good pixels
        ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _scaled_size(picture: Image.Image, scale: float) -> tuple[int, int]:
    """Scale both sides, to a pixel at least. Pillow's `thumbnail` can round one down to none."""
    return max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
