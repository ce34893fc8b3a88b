"""Joins the forms of several events into the fields that a frame asks for."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from workbench.prompts.forms import Denial, Forms, Statement, is_faint

_SOUND_OF = "the sound of "
_DETERMINED = ("a ", "an ", "the ", "another ", "some")

# A sound that stays, and whether it follows the one before.
Kept = Sequence[tuple[Statement, bool]]


def listed(items: Sequence[str], word: str = "and") -> str:
    if len(items) == 1:
        return items[0]
    if len(items) == 2:
        return f"{items[0]} {word} {items[1]}"
    return f"{', '.join(items[:-1])}, {word} {items[-1]}"


def _sharing(texts: Sequence[str], word: str) -> str:
    """Texts with one subject, which is said once: "a man speaks and laughs"."""
    split = [text.split() for text in texts]
    most = min(map(len, split)) - 1
    shared = 0
    while shared < most and all(words[shared] == split[0][shared] for words in split):
        shared += 1
    rests = [" ".join(words[shared:]) for words in split]
    if word == "or":
        rests = [verb for rest in rests for verb in rest.split(" or ")]
    return " ".join([*split[0][:shared], listed(list(dict.fromkeys(rests)), word)])


def _apart(items: Sequence[str], word: str = "and") -> str:
    """A list whose items may hold the same conjunction."""
    if len(items) == 2 and f" {word} " in items[0] + items[1]:
        return f"{items[0]}, {word} {items[1]}"
    return listed(items, word)


def _merged(kept: Kept, texts: list[str]) -> list[tuple[str, bool]]:
    """Each text and whether it follows, with neighbours that share a subject joined."""
    runs: list[list[int]] = []
    for at, (statement, _) in enumerate(kept):
        before = kept[at - 1][0]
        # "Speaks and laughs faintly" could weaken both.
        shares = at and statement.subject and before.subject == statement.subject
        if shares and not statement.faint and " and " not in texts[at - 1] + texts[at]:
            runs[-1].append(at)
        else:
            runs.append([at])
    return [
        (
            _sharing([texts[at] for at in run], "and then" if kept[run[-1]][1] else "and")
            if len(run) > 1
            else texts[run[0]],
            kept[run[0]][1],
        )
        for run in runs
    ]


def kept_clause(kept: Kept, style: int) -> str:
    """The sounds that stay, as a clause."""
    if len(kept) == 1:
        return kept[0][0].clauses[style] if kept[0][0].clauses else _noun_clause(kept[0][0], style)
    if not all(statement.clauses for statement, _ in kept):
        # "Sheep bleat and speaking can be heard" is a garden path.
        return f"you {'can ' * style}hear {kept_nouns(kept)}"
    # The progressive does not suit things that happen one after another.
    tense = 0 if any(follows for _, follows in kept[1:]) else style
    clauses: list[str] = []
    for text, follows in _merged(kept, [statement.clauses[tense] for statement, _ in kept]):
        then = follows and clauses and "then " not in clauses[-1] + text
        clauses.append(f"then {text}" if then else text)
    return _apart(clauses)


def _noun_clause(statement: Statement, style: int) -> str:
    name = statement.noun
    if not style and not name.startswith("the "):
        return f"there {'are' if statement.plural else 'is'} {name}"
    for place in (" in the background", " in the distance", " in the foreground", " nearby"):
        if name.endswith(place):
            return f"{name.removesuffix(place)} can be heard{place}"
    return f"{name} can be heard" if style and name.count(" ") < 4 else f"you can hear {name}"


def _weak(statement: Statement) -> int:
    """Rank in a list. "Faint" goes last, where it cannot spread to the others."""
    return 2 if statement.faint else not statement.clauses and is_faint(statement.noun)


def kept_nouns(kept: Kept) -> str:
    """The sounds that stay, as the object of "hear"."""
    if len(kept) == 1:
        return kept[0][0].noun
    statements = [statement for statement, _ in kept]
    if len(kept) > 2 or _weak(statements[0]) > _weak(statements[1]):
        # A bare noun goes first, or "a man speaking, rustling" would make the man rustle.
        statements.sort(key=lambda one: (_weak(one), bool(one.clauses) or _wrapped(one.noun)))
        kept = [(statement, False) for statement in statements]
    merged = _merged(kept, [statement.noun for statement in statements])
    nouns = [text for text, _ in merged]
    if len(nouns) != 2:
        return listed(nouns)
    if merged[1][1]:
        return f"{nouns[0]} followed by {nouns[1]}"
    if statements[-1].faint or statements[-1].clauses:
        plain = bool(statements[0].clauses) or statements[-1].faint or nouns[0].endswith("ing")
    else:
        plain = not statements[0].clauses and " " not in nouns[0]
        plain = plain or nouns[1].startswith(("a ", "an ", "the ", "some "))
    if plain and " and " not in nouns[0] + nouns[1]:
        return f"{nouns[0]} and {nouns[1]}"
    return f"{nouns[0]} along with {nouns[1]}"


def _wrapped(text: str) -> bool:
    return text.startswith(_SOUND_OF)


def _some(denial: Denial) -> str:
    return denial.any.removeprefix("any ")


def _any(denial: Denial) -> str:
    countless = denial.subject and not denial.subject.startswith(_DETERMINED)
    return f"any {denial.any}" if countless else denial.any


def _no_sound(denial: Denial) -> str:
    if denial.no.startswith("no sound of "):  # which {no} says already
        return f"no audible trace of {denial.name}"
    if _wrapped(denial.the):
        return f"no sound of {denial.name}"
    return f"no trace of {denial.any}"


@lru_cache(maxsize=1 << 14)
def _one_denied(one: Denial, style: int) -> dict[str, str]:
    return {
        "the": one.the,
        "is": "are" if one.the_plural else "is",
        "both": "",
        "any": _any(one),
        "some": one.the if " or " in one.any else _some(one),
        "lacked": one.any if one.any.startswith("any ") or not one.name else _SOUND_OF + one.name,
        "no": one.no,
        "nosound": _no_sound(one),
        "is_no": "are" if one.no_plural else "is",
        "nobody": one.no_clauses[style],
        "doesnt": one.not_clauses[style],
        "never": one.never,
        "unheard": one.unheard,
    }


def _joined(denials: list[Denial]) -> Denial:
    """Denials with one subject: "no man speaks or laughs"."""
    if len(denials) == 1:
        return denials[0]

    def either(texts: Iterable[str]) -> str:
        return _sharing(list(texts), "or")

    name = either(one.name for one in denials)
    the = _SOUND_OF + name.replace(" or ", " and ")
    definite = all(one.definite for one in denials)
    if definite:
        not_clauses = tuple(map(either, zip(*(one.not_clauses for one in denials), strict=True)))
        never = either(one.never for one in denials)
    else:
        not_clauses, never = (
            (f"{the} is not heard", f"{the} cannot be heard"),
            f"{the} is never heard",
        )
    return denials[0]._replace(
        the=the,
        any=name,
        name=name,
        no=either(one.no for one in denials),
        no_clauses=tuple(map(either, zip(*(one.no_clauses for one in denials), strict=True))),
        not_clauses=not_clauses,
        never=never,
        unheard=either(one.unheard for one in denials),
        definite=definite,
    )


def _by_subject(denials: Sequence[Denial]) -> list[Denial]:
    alike: dict[object, list[Denial]] = {}
    for one in denials:
        alike.setdefault((one.subject, " being " in one.name) if one.subject else one, []).append(
            one
        )
    return list(map(_joined, alike.values()))


def _rank(denial: Denial) -> int:
    """Bare sounds go first, where no subject can adopt them, and things where no verb can."""
    if denial.subject:
        return 2 if " or " in denial.name else 1
    if denial.any.startswith("any other "):
        return 4
    return 3 if denial.any == denial.the else 0 if denial.name else -1


def denied_fields(denials: Sequence[Denial], style: int) -> dict[str, str]:
    """The fields that name the sounds that are denied."""
    if len(denials) == 1:
        return dict(_one_denied(denials[0], style))
    ordered = _by_subject(denials)
    if len(ordered) == 1:
        neither = "neither " + " nor ".join(map(_some, denials))
        return {**_one_denied(ordered[0], style), "neither": neither}
    ordered.sort(key=_rank)
    names = [one.name for one in ordered if one.name]
    before = [one for one in ordered if not one.name and _rank(one) < 0]
    after = [one for one in ordered if not one.name and _rank(one) > 0]
    plain = [
        one.any if _rank(one) == 4 else one.name if _rank(one) == 3 else _some(one)
        for one in ordered
    ]
    anys = _apart([_any(ordered[0]), *plain[1:]], "or")

    sounds = [f"the sound{'s' * (len(names) > 1)} of {_apart(names).replace(' or ', ' and ')}"]
    the = _apart([one.the for one in before] + sounds * bool(names) + [one.the for one in after])
    unnamed = len(names) < len(ordered)

    nouns = [one for one in ordered if not one.subject]
    verbs = [one for one in ordered if one.subject]
    nobody = [one.no_clauses[style] for one in verbs]
    unheard = [one.no_clauses[1] for one in verbs]
    if nouns:
        none = listed([one.no for one in nouns])
        there = f"there {'are' if nouns[0].no_plural else 'is'} {none}"
        nobody = [*nobody, there] if verbs else [f"you hear {none}"]
        unheard = [*unheard, there] if verbs else [f"{none} can be heard"]
    if verbs:
        unheard[0] = verbs[0].unheard
    if len(ordered) < 4 and all(one.definite for one in ordered):
        doesnt = _apart([one.not_clauses[style] for one in ordered])
        never = _apart([one.never for one in ordered])
    else:
        doesnt, never = f"{the} cannot be heard", f"{the} are never heard"
    return {
        "the": the,
        "is": "are",
        "both": "" if len(denials) > len(ordered) else "both " if len(ordered) == 2 else "all ",
        "any": anys,
        "some": listed(plain, "or") if " or " not in "".join(plain) else the,
        "lacked": anys if unnamed or not verbs else _SOUND_OF + _apart(names, "or"),
        "neither": "neither " + " nor ".join(plain),
        "no": listed([one.no for one in ordered]),
        "nosound": f"no trace of {anys}" if unnamed else f"no sound of {_apart(names, 'or')}",
        "is_no": "are" if ordered[0].no_plural else "is",
        "nobody": _apart(nobody),
        "doesnt": doesnt,
        "never": never,
        "unheard": _apart(unheard),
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
            subject="the " + simple["any"],
            name=listed([one.name or _some(one) for one in denials], "or"),
        )

    return Forms(
        present=stated([part.present for part in parts]),
        faint=(stated([part.faint[0] for part in parts]),),
        absent=denied([part.absent for part in parts]),
        absent_otherwise=denied([part.absent_otherwise or part.absent for part in parts]),
        markers=frozenset().union(*(part.markers for part in parts)),
    )
