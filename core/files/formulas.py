"""Text that a spreadsheet would run as a formula."""


def disarm(text: str) -> str:
    """Keep a CSV cell from being run. The other formats can mark a cell as text instead."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text
