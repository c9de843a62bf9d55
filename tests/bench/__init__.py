"""The benchmark: `python3 run.py bench`. It is no part of the tests."""
