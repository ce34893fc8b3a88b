"""Joins the forms of several events into the fields that a frame asks for."""

import re
from collections.abc import Sequence
from functools import lru_cache

from workbench.prompts.phrasing.forms import Denial, Forms, Statement
from workbench.prompts.phrasing.lists import (
    BETWEEN_ITEMS,
    SOUND_OF,
    apart,
    introduced_once,
    listed,
    wrapped,
)
from workbench.prompts.sentences.joining import by_subject, by_verb
from workbench.prompts.sentences.kept import kept_clause, kept_nouns
from workbench.prompts.vocabulary.lexicon import WEATHER

_DETERMINED = ("a ", "an ", "the ", "another ", "some")
_NOISES = ("noise", "noises", "sound", "sounds")
_BEFORE_OTHER = re.compile(f"^(?:all |{SOUND_OF})")
_SOME = re.compile(r"\bsome(?=one|body|thing)")


def _some(denial: Denial) -> str:
    return denial.any if denial.is_other else denial.any.removeprefix("any ")


def _any(denial: Denial) -> str:
    """What follows "cannot hear", which makes "the sound of" needless before a thing."""
    thing = wrapped(denial.any) and not (denial.mute or denial.name.endswith("ing"))
    text = denial.name if thing else denial.any
    countless = (denial.subject or thing) and not text.startswith(_DETERMINED)
    return _open(f"any {text}" if countless else text)


def _open(text: str) -> str:
    """As it reads after "cannot hear": "anyone talking"."""
    return _SOME.sub("any", text) if "some" in text else text


def _all(text: str) -> str:
    return text.replace(" or ", " and ")


def _no_sound(denial: Denial) -> str:
    if wrapped(denial.the) and denial.name:
        return f"no sound of {_open(denial.name)}"
    return f"no trace of {_some(denial)}"


@lru_cache(maxsize=1 << 14)
def one_denied(one: Denial, style: int) -> dict[str, str]:
    no, be = one.no, "are" if one.no_plural else "is"
    if " or " in one.subject:  # no verb agrees with "no plates or cutlery"
        no, be = _no_sound(one), "is"
    elif no.startswith("no sound of ") and not one.mute:  # "there is no clock to be heard"
        no = one.unheard.replace(" can be heard", " to be heard")
        be = "are" if one.no_clauses[0].endswith(" are heard") else "is"
    named = one.name and not one.any.startswith("any ")
    lacked = SOUND_OF + _open(one.name) if named else one.any
    any_ = _any(one)
    besides = any_ if any_.startswith("any") else f"any trace of {any_}"
    return {
        "the": one.the,
        "is": "are" if one.the_plural else "is",
        "both": "",
        "any": any_,
        # In "a van passing instead of beeping" it is the van that would beep.
        "some": one.the if not one.subject and one.any.endswith("ing") else _all(_some(one)),
        "lacked": lacked,
        "besides": besides if one.subject else lacked,
        "no": no,
        "nosound": _no_sound(one),
        "is_no": be,
        "nobody": one.no_clauses[style],
        "doesnt": one.not_clauses[style] if one.definite else "",
        "never": one.never,
        "unheard": one.unheard,
    }


def denied_fields(denials: Sequence[Denial], style: int) -> dict[str, str]:
    """The fields that name the sounds that are denied. The result is shared: do not change it."""
    if len(denials) == 1:
        return one_denied(denials[0], style)
    return _all_denied(tuple(denials), style)


@lru_cache(maxsize=1 << 12)
def _all_denied(denials: tuple[Denial, ...], style: int) -> dict[str, str]:
    subjects = by_subject(denials)
    joined = sorted(by_verb(subjects), key=_rank)
    if len(joined) == 1:
        return one_denied(joined[0], style)
    if len(joined) == len(denials):
        each = either = joined
    else:
        # "A man speaking or laughing" is no item for a list that has an "or" of its own.
        each, either = _as_items(subjects), _as_items(by_subject(denials, 3))
    fields = _as_clauses(joined, style) | _as_alternatives(either)
    simple = len(each) == len(denials) and all(one.name and " or " not in one.name for one in each)
    # Neither "there is" nor "there are" suits "no voices and no dog barking".
    numbers = {one.no_plural for one in joined}
    agree = len(numbers) == 1 and " or " not in "".join([one.subject for one in denials])
    return fields | {
        "the": _as_subject(each),
        "is": "are",
        "both": "" if not simple else "both " if len(each) == 2 else "all ",
        "no": listed([one.no for one in joined]) if agree else fields["nosound"],
        "is_no": "are" if agree and joined[0].no_plural else "is",
    }


def _rank(denial: Denial) -> int:
    """Bare sounds go first, where no subject can adopt them, and then things with no verb."""
    if denial.is_other:
        return 7 if denial.name else 8
    if denial.subject:
        return 4 if " or " in denial.subject else 6 if " or " in denial.name else 5
    if wrapped(denial.any):
        return 3 if _is_thing(denial) else 1
    return (2 if " " in denial.name else 1) if denial.name else 0  # not "metal clicking, squeaking"


def _is_thing(denial: Denial) -> bool:
    return not denial.subject and wrapped(denial.any) and not denial.name.endswith("ing")


def _is_uneven_pair(denials: list[Denial], names: list[str]) -> bool:
    """ "Ducks or people talking" needs a second "of", and the other order sounds broken."""
    if not len(denials) == len(names) == 2 or not any(map(_is_thing, denials)):
        return False
    named = all(one.name for one in denials) and names[-1] not in WEATHER
    return named and any(one.subject for one in denials)


def _as_items(denials: list[Denial]) -> list[Denial]:
    """In order. A verb is shared only where that leaves a plain pair."""
    shared = by_verb(denials)
    is_pair = len(shared) == 2 and all(one.subject and not one.is_other for one in shared)
    return sorted(shared if is_pair else denials, key=_rank)


def _names(denials: list[Denial]) -> list[str]:
    """The items of one flat list. The verbs of one event are joined by "and"."""
    names: list[str] = []
    for at, one in enumerate(denials):
        if one.subject in WEATHER and at and not denials[at - 1].subject:
            names.append(one.subject)  # in "wind and rain falling" the wind would fall
        elif one.subject:
            names.append(one.subject + _all(one.name.removeprefix(one.subject)))
        else:
            names += BETWEEN_ITEMS.split(one.name) if one.name else [_some(one)]
    return introduced_once(list(dict.fromkeys(names)))


def _as_subject(denials: list[Denial]) -> str:
    """The list of {the}."""
    names = [_all(name) for name in _names([one for one in denials if one.name])]
    nested = len(names) == 2 and (" and " in names[0] or names[1].count(" and ") > 1)
    if nested or _is_uneven_pair(denials, names):
        names[1] = f"of {names[1]}"  # it shows where the first one ends
    if len(names) > 1 and all(one.name for one in denials):
        return f"the sounds of {listed(names)}"
    # "The sounds of" would run on over "a strange noise", so that goes in front.
    first = [_all(_some(one)) for one in denials if not (one.name or one.is_other)]
    others = [_all(one.the) for one in denials if one.is_other and not one.name]
    first += [text.replace("all other", "general") for text in others if text.endswith(_NOISES)]
    names += [_BEFORE_OTHER.sub("", text) for text in others if not text.endswith(_NOISES)]
    named = [f"the sounds of {listed(names)}"] if len(names) > 1 else [SOUND_OF + n for n in names]
    return listed(first + named)


def _as_alternatives(denials: list[Denial]) -> dict[str, str]:
    """The fields whose lists end in "or"."""
    names = _names(denials)
    uneven = _is_uneven_pair(denials, names)
    some = apart([names[0], f"of {names[1]}"] if uneven else names, "or")
    counted = any(name.startswith(_DETERMINED) for name in names)
    any_ = _open(some if counted or some.startswith("any ") else f"any {some}")
    if not all(one.name for one in denials):
        return {"any": any_, "some": some, "lacked": any_, "nosound": f"no trace of {_open(some)}"}
    sourced = any(one.subject or wrapped(one.any) for one in denials)
    mute = uneven or any(one.mute for one in denials)
    # In "instead of ringing, you hear silence" it is you who would ring.
    dangles = names[0].endswith("ing") and not denials[0].subject
    return {
        "any": SOUND_OF + _open(some) if mute else any_,
        "some": SOUND_OF + some if mute or dangles else some,
        "lacked": SOUND_OF + _open(some) if sourced else any_,
        "nosound": f"no sound of {_open(some)}",
    }


def _as_clauses(denials: list[Denial], style: int) -> dict[str, str]:
    nouns = [one for one in denials if not one.subject]
    verbs = [one for one in denials if one.subject]
    style = style or any(one.no_clauses[0] == one.no_clauses[1] for one in verbs)
    nobody = [one.no_clauses[style] for one in verbs]
    unheard = [one.unheard for one in verbs[:1]] + [one.no_clauses[1] for one in verbs[1:]]
    if nouns:
        none = _none_of(nouns)
        there = f"there {'are' if nouns[0].no_plural else 'is'} {none}"
        if any(one.no_plural != nouns[0].no_plural for one in nouns):
            there = f"you hear {none}"  # no verb agrees with "no explosion or squeals"
        # "No other birds" must follow the bird that it leaves out.
        at = len(verbs) if nouns[-1].is_other or not any(one.is_other for one in verbs) else 0
        nobody.insert(at, there if verbs else f"you hear {none}")
        unheard.insert(at, there if verbs else f"{none} can be heard")
    definite = len(denials) < 4 and all(one.definite for one in denials)
    return {
        "nobody": _clauses(nobody),
        "doesnt": _clauses([one.not_clauses[style] for one in denials]) if definite else "",
        "never": _clauses([one.never for one in denials]) if definite else "",
        "unheard": _clauses(unheard),
    }


def _none_of(nouns: list[Denial]) -> str:
    sounds = [one for one in nouns if not one.no.startswith("no sound of ") and not one.is_other]
    things = [one for one in nouns if one.no.startswith("no sound of ")]
    bare = [name for one in sounds for name in BETWEEN_ITEMS.split(one.no.removeprefix("no "))]
    texts = [f"no {listed(bare, 'or')}"] if bare else []
    texts += [f"no sound of {listed(_names(things), 'or')}"] if things else []
    return listed(texts + [one.no for one in nouns if one.is_other and one not in things])


def _clauses(clauses: list[str]) -> str:
    if len(clauses) == 2 and " or " in clauses[0]:
        return f"{clauses[0]}, and {clauses[1]}"
    return apart(clauses)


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
