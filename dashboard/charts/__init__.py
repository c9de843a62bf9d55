"""Altair charts. They know no Streamlit, so reports and notebooks use them too."""
