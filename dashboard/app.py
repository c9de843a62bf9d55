"""For `streamlit run dashboard/app.py`. Streamlit finds our settings beside this file."""

import sys
from pathlib import Path

import click
import streamlit as st

from core.engine.refusal import Refusal
from core.store.folder import data_folder
from dashboard.cli.options import chosen_language, data_dir_option, language_option
from dashboard.server.application import app_parts
from dashboard.server.instance import Instance
from dashboard.server.options import ServeOptions


@click.command()
@data_dir_option
@language_option
def _options(data_dir: Path | None) -> None:
    """Start the dashboard. Streamlit's own options, such as --server.port, go before the --."""


def _instance() -> Instance:
    """Open the data as the options after `--` say, or else exit as the command does."""
    try:
        given = _options.make_context("streamlit run dashboard/app.py --", sys.argv[1:])
    except click.UsageError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.exceptions.Exit:  # after --help
        sys.exit()
    try:
        folder = data_folder(given.params["data_dir"])
        return Instance(ServeOptions(folder, language=given.meta.get("language")))
    except Refusal as refusal:
        print(refusal.message(chosen_language(given)), file=sys.stderr)
        sys.exit(2)


# Streamlit looks for this very call in the file.
app = st.App(**app_parts(_instance()))
