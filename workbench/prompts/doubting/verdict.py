"""Decides that a reading is likely to be wrong, so that its caption is set aside, not mangled."""

from workbench.prompts.doubting.reading import Reading
from workbench.prompts.doubting.risk import Risk, risk_of
from workbench.prompts.doubting.signs import signs
from workbench.prompts.doubting.traits import parts_of
from workbench.prompts.vocabulary.lexicon import Word

# The cost that sets a caption aside, by its fewest words for each event. A plain list of sounds
# gets the benefit of the doubt, since its risks add up with every event.
_LISTED = 6
_TOO_COSTLY = ((8, 0.54), (_LISTED, 1.25), (0, 2.0))
_SHORT = 12  # words, under which a list with no sign is not weighed at all
# What a fault costs beside a wrong count, in a caption with several events.
_CLUMSY, _TWICE = 3.0, 8.0
_LONE_EVENT = 4 / 15  # its share of the prompts
_SURE_SIGN = 0.55
_TELLING_SIGN = 0.35
_CONNECTIVES = frozenset({"while", "as", "and", "then"})
_DETERMINERS = frozenset({"a", "an", "the", "his", "her"})


def doubt(reading: Reading) -> str | None:
    """What makes the reading too doubtful to use, if anything does."""
    (mentions, kept, words, _), groups, _ = reading
    found = list(signs(mentions, kept, words))
    weight, reason = max(found, default=(0, ""))
    if weight >= _SURE_SIGN:
        return reason
    is_short_list = not found and len(words) < min(_SHORT, _LISTED * len(groups))
    if is_short_list or _plain_clauses(words) == len(mentions) == len(kept):
        return None
    risk = risk_of(parts_of(reading, found))
    most = next(cost for fewest, cost in _TOO_COSTLY if len(words) >= fewest * len(groups))
    if _cost(risk, len(groups)) < most:
        return None
    return reason if weight >= _TELLING_SIGN else _likeliest_fault(reading, risk)


def _cost(risk: Risk, events: int) -> float:
    share = 1 if events > 1 else _LONE_EVENT
    return risk.too_few + risk.too_many + share * (_CLUMSY * risk.clumsy + _TWICE * risk.twice)


def _likeliest_fault(reading: Reading, risk: Risk) -> str:
    said = ", ".join(f'"{one.name}"' for one in reading.forms)
    faults = {
        f"it may name more sounds than {said}": risk.too_few,
        f"its events, {said}, may be badly worded": risk.clumsy,
    }
    if len(reading.forms) > 1:
        faults[f"it may name fewer sounds than {said}"] = risk.too_many + risk.twice
    return max(faults, key=faults.__getitem__)


def _plain_clauses(words: list[Word]) -> int:
    """How many clauses like "a dragon roars" it is made of, or 0. Rare words leave them clear."""
    rest, clauses = [word for word in words if word.text not in _CONNECTIVES], 0
    while rest:
        if not _opens_plainly(rest):
            return 0
        takes_object = len(rest) > 4 and rest[3].text in _DETERMINERS and rest[4].known
        takes_object = takes_object and bool(rest[4].noun) and not _opens_plainly(rest[3:])
        rest, clauses = rest[5 if takes_object else 3 :], clauses + 1
    return clauses


def _opens_plainly(words: list[Word]) -> bool:
    if len(words) < 3 or words[0].text not in ("a", "an"):
        return False
    return bool(words[1].known and words[1].noun and words[2].verb and words[2].form == "s")
