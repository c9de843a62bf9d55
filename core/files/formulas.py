"""Text that a spreadsheet would run as a formula."""


def disarm(text: str) -> str:
    """For CSV alone: the other formats can mark a cell as text."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text
