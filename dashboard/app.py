"""For `streamlit run dashboard/app.py`, from the top of a checkout."""

import sys

import streamlit as st

from core.refusal import Refusal
from core.store.folder import data_folder
from dashboard.page import main
from dashboard.server.application import app_parts
from dashboard.server.host import Host
from dashboard.server.options import ServeOptions

try:
    host = Host(ServeOptions(data_folder()))
except Refusal as refusal:
    print(refusal, file=sys.stderr)
    sys.exit(2)

app = st.App(main, **app_parts(host))
