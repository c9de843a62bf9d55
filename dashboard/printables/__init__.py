"""Pages for paper. Each is one HTML file that needs nothing else."""
