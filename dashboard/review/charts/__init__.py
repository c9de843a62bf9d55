"""Altair charts. They know no Streamlit, so reports and notebooks use them too."""

# Before any chart: Altair fails on a pandas that another thread is still importing.
import pandas  # noqa: F401
