"""`catch-my-feeling` as on an old laptop: each commit takes 30 ms longer, and prints a line."""

import time

import sqlalchemy as sa

from dashboard.cli import main

SYNCED = "synced"


def _sync_slowly(db):
    if (written := db.connection.total_changes) != db.info.get("written", 0):
        db.info["written"] = written
        time.sleep(0.03)
        print(SYNCED, flush=True)


if __name__ == "__main__":
    sa.event.listen(sa.Engine, "commit", _sync_slowly)
    main()
