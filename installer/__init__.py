"""Builds the installer for Windows, on Linux: `python3 run.py package --out DIR`."""
