"""`catch-my-feeling score --game rat-a-tat-cat`."""

from pathlib import Path

from core.files.ratatat_sheet import read_match
from core.files.table import read_file
from core.names import told_apart


def score_ratatat(
    sheet: Path, out_at: int | None, save_in: Path | None
) -> list[tuple[str, int, int]]:
    """Each player's name, points and rank, in seat order."""
    paper = read_match(read_file(sheet), sheet.name, out_at)
    if save_in is not None:
        from core.store.matches import players_named, start_match
        from core.store.store import Store

        with Store(save_in).write() as db:
            start_match(db, paper.start(players_named(db, paper.names)))
    totals, ranks = paper.sheet.totals, paper.sheet.ranks
    return [(name, totals[seat], ranks[seat]) for seat, name in enumerate(told_apart(paper.names))]
