"""From a file of a photo, or of a camera's frame, to the cards that are held up in it."""

from core.camera.cards import Glance
from core.files.pictures import grey_photo


def cards_in(content: bytes) -> Glance:
    from core.camera.looking import look_at  # which loads OpenCV

    return look_at(grey_photo(content))
