"""Looking back: from played games to figures, the record, exports and DataFrames."""
