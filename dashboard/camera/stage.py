"""The camera's two elements on the stage. `scripts/camera.js` brings them to life."""

from typing import Literal

from markupsafe import Markup

from core.files.pictures import MAX_MEGAPIXELS, MAX_PHOTO_MEGABYTES
from dashboard.stage.look import Look

CameraFault = Literal["none", "refused", "busy", "insecure", "lost", "silent"]


def draw_preview(look: Look, sides: int, on_read: str, on_fault: str) -> Markup:
    """Draw the blurred preview. The camera runs for just as long as it is on the page.

    `on_read` is the order that gets the `cards`, and `on_fault` the one that gets a `fault`.
    """
    return look.render("camera/preview.html", sides=sides, on_read=on_read, on_fault=on_fault)


def draw_photo_field(look: Look, sides: int, on_read: str, on_fault: str) -> Markup:
    limits = look.t("camera.photo_limits", megabytes=MAX_PHOTO_MEGABYTES, megapixels=MAX_MEGAPIXELS)
    return look.render(
        "camera/photos.html", sides=sides, on_read=on_read, on_fault=on_fault, limits=limits
    )
