"""Whether a session tells its stories step by step, on the dashboard and on devices alike."""

from core.store.settings import Setting

# The session whose host has asked to skip the story steps. A new class gets them again.
STRAIGHT_TO_DIALS: Setting[int | None] = Setting("straight_to_dials", int | None, None)
