"""Joins the forms of several events into the fields that a frame asks for."""

from collections.abc import Sequence
from functools import lru_cache

from workbench.prompts.forms import Denial, Forms, Statement

_SOUND_OF = "the sound of "

# A sound that stays, and whether it follows the one before.
Kept = Sequence[tuple[Statement, bool]]


def listed(items: Sequence[str], word: str = "and") -> str:
    if len(items) == 1:
        return items[0]
    if len(items) == 2:
        return f"{items[0]} {word} {items[1]}"
    return f"{', '.join(items[:-1])}, {word} {items[-1]}"


def _sharing(first: str, second: str, word: str) -> str:
    """Two texts with one subject, which is said once: "a man speaks and laughs"."""
    words, others = first.split(), second.split()
    shared = 0
    while shared < min(len(words), len(others) - 1) and words[shared] == others[shared]:
        shared += 1
    return f"{first} {word} {' '.join(others[shared:])}"


def _shares_subject(before: Statement, statement: Statement) -> bool:
    # "Speaks and laughs faintly" could weaken both.
    return bool(statement.subject) and before.subject == statement.subject and not statement.faint


def kept_clause(kept: Kept, style: int) -> str:
    """The sounds that stay, as clauses."""
    if len(kept) == 1 and kept[0][0].clauses:
        return kept[0][0].clauses[style]
    # The progressive does not suit things that happen one after another.
    tense = 0 if any(follows for _, follows in kept[1:]) else style
    clauses: list[str] = []
    at = 0
    while at < len(kept):
        statement, follows = kept[at]
        then = "then " if follows and clauses and not clauses[-1].startswith("then ") else ""
        end = at + 1
        if not statement.clauses:
            while end < len(kept) and not kept[end][0].clauses:
                end += 1
            style += 1
            clauses.append(then + _noun_clause([noun for noun, _ in kept[at:end]], style))
        elif at and _shares_subject(kept[at - 1][0], statement) and " and " not in clauses[-1]:
            link = "and then" if follows else "and"
            lead, first = (
                ("then ", clauses[-1][5:]) if clauses[-1][:5] == "then " else ("", clauses[-1])
            )
            clauses[-1] = lead + _sharing(first, statement.clauses[tense], link)
        else:
            clauses.append(then + statement.clauses[tense])
        at = end
    if len(clauses) == 2 and " and " in clauses[0] + clauses[1]:
        return f"{clauses[0]}, and {clauses[1]}"
    return listed(clauses)


def _noun_clause(nouns: list[Statement], style: int) -> str:
    # A faint one goes last, where "faint" cannot spread to the others.
    names = listed([noun.noun for noun in sorted(nouns, key=lambda noun: noun.faint)])
    # After "instead of rain," a list with no verb in front would seem to be denied too.
    if style % 2 or len(nouns) > 1:
        first = min(nouns, key=lambda noun: noun.faint)
        return f"there {'are' if first.plural else 'is'} {names}"
    for place in (" in the background", " in the distance", " in the foreground", " nearby"):
        if names.endswith(place):
            return f"{names.removesuffix(place)} can be heard{place}"
    return f"{names} can be heard"


def kept_nouns(kept: Kept) -> str:
    """The sounds that stay, as the object of "hear"."""
    if len(kept) == 1:
        return kept[0][0].noun
    if any(statement.faint for statement, _ in kept[:-1]):
        kept = sorted(((statement, False) for statement, _ in kept), key=lambda one: one[0].faint)
    nouns = [statement.noun for statement, _ in kept]
    if len(kept) == 2:
        (first, _), (second, follows) = kept
        if _shares_subject(first, second) and " and " not in first.noun:
            return _sharing(first.noun, second.noun, "and then" if follows else "and")
        if follows:
            return f"{first.noun} followed by {second.noun}"
        if first.clauses and not second.clauses:
            # "A man speaking and rustling" would make the man rustle.
            return f"{first.noun} along with {second.noun}"
    return listed(nouns)


def _some(denial: Denial) -> str:
    """For "instead of". In "instead of humming, a man speaks" it is the man who would hum."""
    if denial.subject or denial.any.startswith("any other "):
        return denial.any
    name = denial.any.removeprefix("any ")
    return _SOUND_OF + name if name.endswith("ing") and not name.startswith("the ") else name


def _lacked(denial: Denial) -> str:
    if denial.subject or denial.the.startswith(_SOUND_OF):
        return denial.the
    if denial.any.startswith("any "):
        return denial.any
    named_sound = denial.any.endswith((" sound", " noise"))
    return f"any {denial.no.removeprefix('no ')}" if named_sound else _SOUND_OF + denial.any


@lru_cache(maxsize=1 << 14)
def _one_denied(one: Denial, style: int) -> dict[str, str]:
    return {
        "the": one.the,
        "is": "are" if one.the_plural else "is",
        "both": "",
        "that": "those sounds are" if one.the_plural else "that sound is",
        "any": one.any,
        "some": _some(one),
        "lacked": _lacked(one),
        "no": one.no,
        "is_no": "are" if one.no_plural else "is",
        "nobody": one.no_clauses[style],
        "doesnt": one.not_clauses[style],
        "never": one.never,
        "unheard": one.unheard,
    }


def _joined(first: Denial, second: Denial) -> Denial:
    """Two denials with one subject: "no man speaks or laughs"."""

    def both(one: str, other: str) -> str:
        return _sharing(one, other, "or")

    the = both(first.the, second.the)
    if first.never.startswith(_SOUND_OF) or second.never.startswith(_SOUND_OF):
        not_clauses, never = (f"{the} is not heard",) * 2, f"{the} is never heard"
    else:
        not_clauses = (
            both(first.not_clauses[0], second.not_clauses[0]),
            both(first.not_clauses[1], second.not_clauses[1]),
        )
        never = both(first.never, second.never)
    return first._replace(
        the=the,
        any=both(first.any, second.any),
        no=both(first.no, second.no),
        no_clauses=tuple(map(both, first.no_clauses, second.no_clauses)),
        not_clauses=not_clauses,
        never=never,
        unheard=both(first.unheard, second.unheard),
    )


def _by_subject(denials: Sequence[Denial]) -> list[Denial]:
    joined: list[Denial] = []
    for one in denials:
        for at, earlier in enumerate(joined):
            if one.subject and earlier.subject == one.subject and " or " not in earlier.no + one.no:
                joined[at] = _joined(earlier, one)
                break
        else:
            joined.append(one)
    return joined


def denied_fields(denials: Sequence[Denial], style: int) -> dict[str, str]:
    """The fields that name the sounds that are denied."""
    if len(denials) == 1:
        return dict(_one_denied(denials[0], style))
    # Bare nouns go first, where no subject before them can adopt them.
    separate = sorted(denials, key=lambda one: (one.the.startswith(_SOUND_OF), bool(one.subject)))
    ordered = _by_subject(separate)
    neither = "neither " + " nor ".join(one.any.removeprefix("any ") for one in separate)
    if len(ordered) == 1:
        return {**_one_denied(ordered[0], style), "neither": neither}
    nouns = [one for one in ordered if not one.subject]
    verbs = [one for one in ordered if one.subject]
    no_clauses = [one.no_clauses[style] for one in verbs]
    not_clauses = [one.not_clauses[style] for one in verbs]
    nevers = [one.never for one in verbs]
    if nouns:
        none = listed([one.no for one in nouns])
        there = f"there {'are' if nouns[0].no_plural else 'is'} {none}"
        no_clauses.append(there if verbs else f"{none} are heard")
        unheard = [f"{none} can be heard", *(one.no_clauses[1] for one in verbs)]
        those = listed([one.the for one in nouns])
        be = "are" if len(nouns) > 1 or nouns[0].the_plural else "is"
        not_clauses.append(f"{those} {be} not heard")
        nevers.append(f"{those} {be} never heard")
    else:
        unheard = [verbs[0].unheard, *(one.no_clauses[1] for one in verbs[1:])]
    bare = [one for one in ordered if not one.the.startswith(_SOUND_OF)]
    sources = [one.the.removeprefix(_SOUND_OF) for one in ordered[len(bare) :]]
    sounds = [f"the sound{'s' * (len(sources) > 1)} of {listed(sources)}"] if sources else []
    anys = listed([one.any for one in ordered], "or")
    the = listed([one.the for one in bare] + sounds)
    if sum(" heard" in text for text in nevers) > 1:
        not_clauses, nevers = [f"{the} are not heard"], [f"{the} are never heard"]
    return {
        "the": the,
        "is": "are",
        "both": "both " if len(ordered) == 2 else "all ",
        "that": "those sounds are",
        "any": anys,
        "some": listed([_some(one) for one in ordered], "or"),
        "lacked": anys if bare else f"any sound of {listed(sources, 'or')}",
        "neither": neither,
        "no": listed([one.no for one in ordered]),
        "is_no": "are" if ordered[0].no_plural else "is",
        "nobody": listed(no_clauses),
        "doesnt": listed(not_clauses),
        "never": listed(nevers),
        "unheard": listed(unheard),
    }


def combined(parts: Sequence[Forms]) -> Forms:
    """One event's forms from those of several sounds that a user has put into one phrase."""
    if len(parts) == 1:
        return parts[0]

    def stated(statements: list[Statement]) -> Statement:
        kept = [(statement, False) for statement in statements]
        clauses = (kept_clause(kept, 0), kept_clause(kept, 1))
        return Statement(kept_nouns(kept), True, clauses, statements[0].faint)

    def denied(denials: list[Denial]) -> Denial:
        simple, progressive = denied_fields(denials, 0), denied_fields(denials, 1)
        return Denial(
            the=simple["the"],
            the_plural=simple["is"] == "are",
            any=simple["any"],
            no=simple["no"],
            no_plural=simple["is_no"] == "are",
            no_clauses=(simple["nobody"], progressive["nobody"]),
            not_clauses=(simple["doesnt"], progressive["doesnt"]),
            never=simple["never"],
            unheard=simple["unheard"],
            subject=simple["any"],
        )

    return Forms(
        present=stated([part.present for part in parts]),
        faint=(stated([part.faint[0] for part in parts]),),
        absent=denied([part.absent for part in parts]),
        absent_otherwise=denied([part.absent_otherwise or part.absent for part in parts]),
        markers=frozenset().union(*(part.markers for part in parts)),
    )
