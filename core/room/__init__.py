"""A room as the store has it, and who may sit where in it. `dashboard.room` serves it."""
