"""A rater's name, and their seat in a campaign."""

from collections import Counter

from workbench.campaigns.ledger import Ledger
from workbench.errors import EarmarkError
from workbench.store import raters
from workbench.store.study import Study
from workbench.tables.cells import clean_text

MOST_LETTERS = 200


def spelling(study: Study, typed: str) -> str:
    """The name as the study has it: "ann" is "Ann", or one person could make a majority."""
    name = clean_text(typed)
    if not name:
        raise EarmarkError("Enter a rater name. A pseudonym will do.")
    if len(name) > MOST_LETTERS:
        raise EarmarkError(f"Keep a rater's name under {MOST_LETTERS} characters.")
    return next((x for x in raters.names(study) if x.casefold() == name.casefold()), name)


def admitted(study: Study, typed: str) -> str:
    name = spelling(study, typed)
    if raters.has_withdrawn(study, name):
        raise EarmarkError(
            f"The rater {name!r} has withdrawn from this study, so nothing is taken under that "
            "name. Delete their packs. A new rater needs another pseudonym."
        )
    return name


def seat_for(ledger: Ledger, rater: str, source: str) -> tuple[int, bool]:
    """Their seat, or the emptiest; and whether it is new to them and another holds it too.

    An excluded rater's seat is empty, so that the next rater replaces them. Of seats with as many
    raters, the one with the fewest answers is taken: its pack may never come back.
    """
    own = ledger.raters.get((rater, source))
    if own and own.seat is not None:
        return own.seat, False
    held, answers = Counter[int | None](), Counter[int | None]()
    for who, each in ledger.raters.items():
        if each.source == source and not ledger.is_excluded(*who):
            held[each.seat] += 1
            answers[each.seat] += len(ledger.records[who].answers)
    seat = min(range(ledger.design.seats), key=lambda seat: (held[seat], answers[seat]))
    return seat, held[seat] > 0
