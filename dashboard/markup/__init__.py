"""Our own HTML and CSS. It knows no Streamlit, so the room and paper use it too."""
