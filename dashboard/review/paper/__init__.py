"""The report and the record. Each is one file that needs nothing else."""
