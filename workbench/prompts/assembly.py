"""Joins the forms of several events into the fields that a frame asks for."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from workbench.prompts.forms import Denial, Forms, Statement
from workbench.prompts.kept import kept_clause, kept_nouns
from workbench.prompts.lists import SOUND_OF, apart, listed, sharing, wrapped

_DETERMINED = ("a ", "an ", "the ", "another ", "some")


def _some(denial: Denial) -> str:
    return denial.any.removeprefix("any ")


def _any(denial: Denial) -> str:
    countless = denial.subject and not denial.subject.startswith(_DETERMINED)
    return _open(f"any {denial.any}" if countless else denial.any)


def _open(text: str) -> str:
    """As it reads after "cannot hear": "anyone talking", but "the sound of someone"."""
    return re.sub(r"(?<!sound of )\bsome(?=one|body|thing)", "any", text)


def _is_gerund(denial: Denial) -> bool:
    return not denial.subject and denial.any.endswith("ing")


def _no_sound(denial: Denial) -> str:
    if wrapped(denial.the):
        return f"no sound of {denial.name}"
    return f"no trace of {denial.any}"


@lru_cache(maxsize=1 << 14)
def _one_denied(one: Denial, style: int) -> dict[str, str]:
    no, be = one.no, "are" if one.no_plural else "is"
    if no == _no_sound(one):  # a thing, as in "there is no clock to be heard"
        no = one.unheard.replace(" can be heard", " to be heard")
        be = "are" if one.no_clauses[0].endswith(" are heard") else "is"
    return {
        "the": one.the,
        "is": "are" if one.the_plural else "is",
        "both": "",
        "any": _any(one),
        # In "a van passing instead of beeping" it is the van that would beep.
        "some": one.the if " or " in one.any or _is_gerund(one) else _some(one),
        "lacked": one.any if one.any.startswith("any ") or not one.name else SOUND_OF + one.name,
        "no": no,
        "nosound": _no_sound(one),
        "is_no": be,
        "nobody": one.no_clauses[style],
        "doesnt": one.not_clauses[style] if one.definite else "",
        "never": one.never,
        "unheard": one.unheard,
    }


def _joined(denials: list[Denial]) -> Denial:
    """Denials with one subject: "no man speaks or laughs"."""
    if len(denials) == 1:
        return denials[0]

    def either(texts: Iterable[str]) -> str:
        return sharing(list(texts), "or")

    name = either(one.name for one in denials)
    the = SOUND_OF + name.replace(" or ", " and ")

    def in_each_tense(clauses: list[tuple[str, ...]]) -> tuple[str, ...]:
        progressive = either(one[1] for one in clauses)
        simple = all(one[0] != one[1] for one in clauses)
        return either(one[0] for one in clauses) if simple else progressive, progressive

    definite = all(one.definite for one in denials)
    not_clauses = in_each_tense([one.not_clauses for one in denials]) if definite else ()
    return denials[0]._replace(
        the=the,
        any=name,
        name=name,
        no=either(one.no for one in denials),
        no_clauses=in_each_tense([one.no_clauses for one in denials]),
        not_clauses=not_clauses,
        never=either(one.never for one in denials) if definite else "",
        unheard=either(one.unheard for one in denials),
    )


def _by_subject(denials: Sequence[Denial]) -> list[Denial]:
    if len({one.subject or one.no for one in denials}) == len(denials):
        return list(denials)
    alike: dict[object, list[Denial]] = {}
    for one in denials:
        key = (one.subject, " being " in one.name) if one.subject else one
        alike.setdefault(key, []).append(one)
    return list(map(_joined, alike.values()))


def _by_verb(denials: list[Denial]) -> list[Denial]:
    """ "No man talks" and "no woman talks" are "no man or woman talks"."""
    result: list[Denial] = []
    for one in denials:
        at = next((at for at, other in enumerate(result) if _do_alike(other, one)), None)
        if at is None:
            result.append(one)
            continue
        first = result[at]
        doing = one.name.removeprefix(one.subject)
        name = f"{first.subject} or {one.subject}"
        no = f"{first.no.removesuffix(doing)} or "
        result[at] = one._replace(
            the=f"{SOUND_OF}{first.subject} and {one.subject}{doing}",
            any=name + doing,
            name=name + doing,
            subject=name,
            no=one.no.replace("no ", no, 1),
            no_clauses=tuple(clause.replace("no ", no, 1) for clause in one.no_clauses),
            unheard=one.unheard.replace("no ", no, 1),
            not_clauses=(),
            never="",
        )
    return result


def _do_alike(first: Denial, second: Denial) -> bool:
    if not (first.subject and second.subject) or first.no_plural != second.no_plural:
        return False
    doing = second.name.removeprefix(second.subject)
    plain = all(one.no.endswith(doing) and "some" not in one.subject for one in (first, second))
    plain = plain and not any(one.no.startswith("no one") for one in (first, second))
    return plain and first.name == first.subject + doing and " or " not in first.name + second.name


def _rank(denial: Denial) -> int:
    """Bare sounds go first, where no subject can adopt them, and things where no verb can."""
    if denial.subject:
        return 2 if " or " in denial.name else 1
    if denial.any.startswith("any other "):
        return 4
    return 3 if wrapped(denial.any) else 0 if denial.name else -1


def _sources(ordered: list[Denial], word: str) -> str:
    """What follows "the sound of". A second "of" shows where a long name ends."""
    names = [one.name for one in ordered]
    nested = any(" or " in name or " and " in name for name in names)
    if len(names) == 2 and (nested or (ordered[0].subject and not ordered[1].subject)):
        return f"{names[0]} {word} of {names[1]}"
    return listed(names, word)


def _listed_name(denial: Denial, after_verb: bool) -> str:
    if denial.any.startswith("any other "):
        return denial.any
    return denial.name if wrapped(denial.any) and not after_verb else _some(denial)


def denied_fields(denials: Sequence[Denial], style: int) -> dict[str, str]:
    """The fields that name the sounds that are denied. The result is shared: do not change it."""
    if len(denials) == 1:
        return _one_denied(denials[0], style)
    return _all_denied(tuple(denials), style)


@lru_cache(maxsize=1 << 12)
def _all_denied(denials: tuple[Denial, ...], style: int) -> dict[str, str]:
    ordered = _by_verb(_by_subject(denials))
    if len(ordered) == 1:
        neither = "neither " + " nor ".join(map(_some, denials))
        return {**_one_denied(ordered[0], style), "neither": neither}
    ordered.sort(key=_rank)
    unnamed = not all(one.name for one in ordered)
    has_verb = any(one.subject for one in ordered)
    plain = [_listed_name(one, has_verb) for one in ordered]
    counted = any(name.startswith(("a ", "an ", "the ", "some")) for name in plain)
    anys = apart([plain[0] if counted else _any(ordered[0]), *plain[1:]], "or")
    if unnamed:
        the = listed([one.the if _rank(one) > 2 else _some(one) for one in ordered])
    else:
        the = f"the sounds of {_sources(ordered, 'and')}"
    the = the.replace(" or ", " and ")

    nouns = [one for one in ordered if not one.subject]
    verbs = [one for one in ordered if one.subject]
    style = style or any(one.no_clauses[0] == one.no_clauses[1] for one in verbs)
    nobody = [one.no_clauses[style] for one in verbs]
    unheard = [one.no_clauses[1] for one in verbs]
    if nouns:
        none = listed([one.no for one in nouns])
        if not any(" sound of " in one.no or " other " in one.no for one in nouns):
            none = "no " + listed([one.no.removeprefix("no ") for one in nouns], "or")
        there = f"there {'are' if nouns[0].no_plural else 'is'} {none}"
        nobody = [*nobody, there] if verbs else [f"you hear {none}"]
        unheard = [*unheard, there] if verbs else [f"{none} can be heard"]
    if verbs:
        unheard[0] = verbs[0].unheard
    if len(ordered) < 4 and all(one.definite for one in ordered):
        doesnt = apart([one.not_clauses[style] for one in ordered])
        never = apart([one.never for one in ordered])
    else:
        doesnt = never = ""
    things = any(_rank(one) == 3 for one in ordered)
    lacked = anys if unnamed or not (verbs or things) else SOUND_OF + _sources(ordered, "or")
    nested = any(" or " in name for name in plain)
    nosound = f"no trace of {anys}" if unnamed else f"no sound of {_sources(ordered, 'or')}"
    # Neither "there is" nor "there are" suits "no voices and no dog barking".
    agree = len({one.no_plural for one in ordered}) == 1
    return {
        "the": the,
        "is": "are",
        "both": "" if len(denials) > len(ordered) else "both " if len(ordered) == 2 else "all ",
        "any": lacked if has_verb and (_rank(ordered[-1]) == 3 or nested) else _open(anys),
        "some": listed(plain, "or") if " or " not in "".join(plain) else the,
        "lacked": lacked,
        "neither": "neither " + " nor ".join(plain),
        "no": listed([one.no for one in ordered]) if agree else nosound,
        "nosound": nosound,
        "is_no": "are" if agree and ordered[0].no_plural else "is",
        "nobody": apart(nobody),
        "doesnt": doesnt,
        "never": never,
        "unheard": apart(unheard),
    }


def combined(parts: Sequence[Forms]) -> Forms:
    """One event's forms from those of several sounds that a user has put into one phrase."""
    if len(parts) == 1:
        return parts[0]

    def stated(statements: list[Statement]) -> Statement:
        kept = [(statement, False) for statement in statements]
        heard = kept_nouns(kept)
        clauses = (kept_clause(kept, 0, heard), kept_clause(kept, 1, heard))
        return Statement(heard, True, clauses, statements[0].faint)

    def denied(denials: list[Denial]) -> Denial:
        simple, progressive = denied_fields(denials, 0), denied_fields(denials, 1)
        return Denial(
            the=simple["the"],
            the_plural=simple["is"] == "are",
            any=simple["any"],
            no=simple["no"],
            no_plural=simple["is_no"] == "are",
            no_clauses=(simple["nobody"], progressive["nobody"]),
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
