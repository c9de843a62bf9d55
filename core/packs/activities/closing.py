"""The last words of a lesson."""

from core.packs.activities import Activity


class Closing(Activity, frozen=True, tag="closing"):
    pass
