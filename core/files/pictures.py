"""A host's own picture, made fit for a card: upright, small, and with nothing but its pixels."""

import io
import struct
from contextlib import suppress

from pi_heif import register_heif_opener
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from core.files.limits import MEGABYTE
from core.refusal import Refusal

MAX_MEGABYTES = 10
MAX_MEGAPIXELS = 50
CARD_SIZE = (1280, 880)  # the drawn cards' shape, so that every screen lays both out alike

_FORMATS = ("PNG", "JPEG", "WEBP", "HEIF")
_PAPER = "#FFFAF2"
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error)  # of decoders

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)  # an iPhone's HEIC


def card_picture(content: bytes) -> bytes:
    """Make a JPEG of `CARD_SIZE`. Nothing is cropped: margins fill what is left free."""
    if len(content) > MAX_MEGABYTES * MEGABYTE:
        raise Refusal("library.picture_too_heavy", limit=MAX_MEGABYTES)
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as original:
            if original.width * original.height > MAX_MEGAPIXELS * 1_000_000:
                raise Refusal("library.picture_too_large", limit=MAX_MEGAPIXELS)
            picture = _shrunk(original)
    except Image.DecompressionBombError as error:
        raise Refusal("library.picture_too_large", limit=MAX_MEGAPIXELS) from error
    except UnidentifiedImageError as error:
        raise Refusal("library.picture_unknown") from error
    except _DAMAGE as error:
        raise Refusal("library.picture_damaged") from error

    # A new image, so that no place, date, camera or comment can come along.
    card = Image.new("RGB", CARD_SIZE, _PAPER)
    corner = (card.width - picture.width) // 2, (card.height - picture.height) // 2
    card.paste(picture, corner, mask=picture)
    saved = io.BytesIO()
    card.save(saved, "JPEG", quality=82, optimize=True)
    return saved.getvalue()


def _shrunk(picture: Image.Image) -> Image.Image:
    """Turn a picture upright, and shrink it to just fit a card, in sRGB with alpha."""
    picture.draft(None, (max(CARD_SIZE),) * 2)  # a JPEG decodes much faster at a fraction
    picture.load()
    with suppress(*_DAMAGE, TypeError):  # broken metadata is no reason to refuse good pixels
        ImageOps.exif_transpose(picture, in_place=True)
    profile = picture.info.get("icc_profile")
    if picture.mode == "I;16":  # converting would clip it to white
        picture = picture.point(lambda value: value / 257)
    scale = min(CARD_SIZE[0] / picture.width, CARD_SIZE[1] / picture.height)
    size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    picture = picture.convert("RGBA").resize(size, Image.Resampling.LANCZOS)
    if profile:  # phones save wider colours, which look dull once their profile is gone
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, inPlace=True)
    return picture
