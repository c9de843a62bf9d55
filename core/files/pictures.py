"""A host's pictures: one for a card of their own, or a photo of the class holding up dials."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pi_heif import register_heif_opener
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from core.files.limits import MEGABYTE
from core.refusal import Refusal

MAX_MEGABYTES = 10
MAX_PHOTO_MEGABYTES = 25
MAX_MEGAPIXELS = 50
CARD_SIZE = (1280, 880)  # the drawn cards' shape, so that every screen lays both out alike

_FORMATS = ("PNG", "JPEG", "WEBP", "HEIF")
_PHOTO_WIDTH = 2500
_PAPER = "#FFFAF2"
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error)  # of decoders

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)  # an iPhone's HEIC


def card_picture(content: bytes) -> bytes:
    """Make a JPEG of `CARD_SIZE`. Nothing is cropped: margins fill what is left free."""
    with _opened(content, MAX_MEGABYTES) as original:
        picture = _shrunk(original)

    # A new image, so that no place, date, camera or comment can come along.
    card = Image.new("RGB", CARD_SIZE, _PAPER)
    corner = (card.width - picture.width) // 2, (card.height - picture.height) // 2
    card.paste(picture, corner, mask=picture)
    saved = io.BytesIO()
    card.save(saved, "JPEG", quality=82, optimize=True)
    return saved.getvalue()


def grey_photo(content: bytes) -> Image.Image:
    """Decode a photo of the class, upright and grey. It stays in memory."""
    with _opened(content, MAX_PHOTO_MEGABYTES) as original:
        photo = _upright(original, "L", _PHOTO_WIDTH)
        if photo.has_transparency_data:
            photo = Image.alpha_composite(
                Image.new("RGBA", photo.size, "white"), photo.convert("RGBA")
            )
        return photo.convert("L")


@contextmanager
def _opened(content: bytes, most_megabytes: int) -> Iterator[Image.Image]:
    """Open a picture within the limits, and refuse it if it turns out damaged."""
    if len(content) > most_megabytes * MEGABYTE:
        raise Refusal("library.picture_too_heavy", limit=most_megabytes)
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as original:
            if original.width * original.height > MAX_MEGAPIXELS * 1_000_000:
                raise Refusal("library.picture_too_large", limit=MAX_MEGAPIXELS)
            yield original
    except Image.DecompressionBombError as error:
        raise Refusal("library.picture_too_large", limit=MAX_MEGAPIXELS) from error
    except UnidentifiedImageError as error:
        is_cut_heic = content[4:12] == b"ftypheic"  # its library does not know it without its end
        raise Refusal(
            "library.picture_damaged" if is_cut_heic else "library.picture_unknown"
        ) from error
    except _DAMAGE as error:
        raise Refusal("library.picture_damaged") from error


def _upright(picture: Image.Image, mode: str | None, width: int) -> Image.Image:
    """Decode a picture with at least the `width` that is needed, and turn it upright."""
    picture.draft(mode, (width, width))  # a JPEG decodes much faster at a fraction
    picture.load()
    with suppress(*_DAMAGE, TypeError):  # broken metadata is no reason to refuse good pixels
        ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode == "I;16":  # converting would clip it to white
        return picture.point(lambda value: value / 257)
    return picture


def _shrunk(picture: Image.Image) -> Image.Image:
    """Turn a picture upright, and shrink it to just fit a card, in sRGB with alpha."""
    picture = _upright(picture, None, max(CARD_SIZE))
    profile = picture.info.get("icc_profile")
    scale = min(CARD_SIZE[0] / picture.width, CARD_SIZE[1] / picture.height)
    size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    picture = picture.convert("RGBA").resize(size, Image.Resampling.LANCZOS)
    if profile:  # phones save wider colours, which look dull once their profile is gone
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, inPlace=True)
    return picture
