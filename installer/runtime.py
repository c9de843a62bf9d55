"""A Python for Windows with the product in it, which works from any folder."""

import shutil
import sys
from pathlib import Path

from installer.tools import run

PYTHON = "3.13"
SITE_PACKAGES = Path("Lib", "site-packages")

_UNUSED = (
    # What the packages were made with, and where they came from
    *("bin", "conda-meta", "etc", "include", "libs", "Library", "Scripts", "share", "Tools"),
    *("**/__pycache__", "**/*.pdb", "**/*.lib", "**/*.pyi", "**/*.pyx", "**/*.pxd"),
    "Lib/site-packages/*.dist-info/direct_url.json",
    "Lib/site-packages/*.dist-info/uv_cache.json",
    *("DLLs/_test*", "DLLs/_ctypes_test*", "Lib/ensurepip", "Lib/idlelib", "Lib/test"),
    *("Lib/turtledemo", "Lib/venv", "Lib/tkinter", "DLLs/_tkinter.pyd", "t[ck]*86t.dll"),
    *(
        f"Lib/site-packages/{pattern}"
        for pattern in (
            *("bin", "etc", "share", "**/tests", "**/include"),
            *("cv2/opencv_videoio_ffmpeg*", "cv2/data/*.xml"),  # video files, and finding faces
            *("pyarrow/*flight*", "pyarrow/src"),  # a network protocol
            "pydeck/nbextension",  # maps in Jupyter
        )
    ),
)


def fetch_python(runtime: Path) -> None:
    """Fetch conda-forge's Python, and lay it out so that it needs no environment around it."""
    run(
        *("micromamba", "create", "--yes", "--always-copy", "--no-pyc", "--prefix", runtime),
        *("--platform", "win-64", "--override-channels", "--channel", "conda-forge"),
        f"python={PYTHON}",
    )
    for library in (runtime / "Library" / "bin").glob("*.dll"):
        library.replace(runtime / library.name)
    shutil.rmtree(runtime / SITE_PACKAGES)  # pip
    # With this file, Python ignores PYTHONHOME, PYTHONPATH and the registry, which on a school's
    # computer may belong to another Python.
    paths = runtime / f"python{PYTHON.replace('.', '')}._pth"
    paths.write_text(".\nDLLs\nLib\nLib/site-packages\n", "ascii")


def add_product(runtime: Path, work: Path) -> None:
    """Install our wheel and what it depends on. Unlike pip, uv can resolve for another system."""
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", work)
    [wheel] = work.glob("*.whl")
    run(
        *(sys.executable, "-m", "uv", "pip", "install", "--only-binary", ":all:"),
        *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON),
        *("--python", sys.executable, "--link-mode", "copy", "--target", runtime / SITE_PACKAGES),
        wheel,
    )


def prune(runtime: Path) -> None:
    for pattern in _UNUSED:
        for path in sorted(runtime.glob(pattern), reverse=True):  # the innermost first
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
