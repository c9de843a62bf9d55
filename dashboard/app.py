"""For `streamlit run dashboard/app.py`, from the top of a checkout."""

import sys

import streamlit as st

from core.refusal import Refusal
from core.store.folder import data_folder
from dashboard.server.application import app_parts
from dashboard.server.instance import Instance
from dashboard.server.options import ServeOptions

try:
    instance = Instance(ServeOptions(data_folder()))
except Refusal as refusal:
    print(refusal, file=sys.stderr)
    sys.exit(2)

# Streamlit looks for this very call in the file.
app = st.App(**app_parts(instance))
