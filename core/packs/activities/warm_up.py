"""The opening of a lesson."""

from core.packs.activities import Activity


class WarmUp(Activity, frozen=True, tag="warm_up"):
    pass
