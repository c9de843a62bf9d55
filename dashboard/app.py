"""For `streamlit run dashboard/app.py`, from the top of a checkout."""

import streamlit as st

from core.store.folder import data_folder
from dashboard.page import main
from dashboard.server.application import app_parts
from dashboard.server.host import Host
from dashboard.server.options import ServeOptions

app = st.App(main, **app_parts(Host(ServeOptions(data_folder()))))
