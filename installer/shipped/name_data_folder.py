"""Write the data folder's path into a file, for the uninstaller's last page."""

import sys
from pathlib import Path

from core.store.folder import data_folder

if __name__ == "__main__":
    Path(sys.argv[1]).write_text(str(data_folder()), "utf-16-le")
