"""Where the data folder is when nobody says."""

import os
from pathlib import Path

ENVIRONMENT_VARIABLE = "CATCH_MY_FEELING_DATA_DIR"


def data_folder(chosen: str | Path | None = None) -> Path:
    from platformdirs import user_data_path

    chosen = chosen or os.environ.get(ENVIRONMENT_VARIABLE)
    if chosen:
        return Path(chosen).expanduser().resolve()
    return user_data_path("catch-my-feeling", appauthor=False)
