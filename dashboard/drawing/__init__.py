"""What every screen, chart and sheet of paper is drawn with. It knows no Streamlit."""
