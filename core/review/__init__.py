"""Looking back: from played games to figures, rows and DataFrames."""
