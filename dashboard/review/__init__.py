"""The Review tab, with its charts, the report and the record."""
