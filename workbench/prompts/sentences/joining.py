"""Joins denials that share a subject or a verb."""

from collections.abc import Iterable, Sequence

from workbench.prompts.phrasing.forms import Denial
from workbench.prompts.phrasing.lists import SOUND_OF, listed, sharing

_ANYONE_ELSE = ("someone else", "other people")


def by_subject(denials: Sequence[Denial], fewest: int = 2) -> list[Denial]:
    """ "No man speaks or laughs". With fewer verbs than `fewest`, they only become neighbours."""
    if len({one.subject or one.no for one in denials}) == len(denials):
        return list(denials)
    alike: dict[object, list[Denial]] = {}
    distinct: dict[str, Denial] = {}
    for one in denials:
        said = one.no.replace(" talking", " speaking")
        # Of two men, "the man does not speak" would deny only one.
        distinct[said] = one._replace(not_clauses=(), never="") if said in distinct else one
    for one in distinct.values():
        key = (one.subject, " being " in one.name) if one.subject else one
        alike.setdefault(key, []).append(one)
    runs = ([_with_one_subject(run)] if len(run) >= fewest else run for run in alike.values())
    return [one for run in runs for one in run]


def _with_one_subject(denials: list[Denial]) -> Denial:
    def either(texts: Iterable[str]) -> str:
        return sharing(tuple(texts), "or")

    def in_each_tense(clauses: list[tuple[str, ...]]) -> tuple[str, ...]:
        progressive = either(one[1] for one in clauses)
        simple = all(one[0] != one[1] for one in clauses)
        return either(one[0] for one in clauses) if simple else progressive, progressive

    name = either(one.name for one in denials)
    definite = all(one.definite for one in denials)
    return denials[0]._replace(
        the=SOUND_OF + name.replace(" or ", " and "),
        any=name,
        name=name,
        no=either(one.no for one in denials),
        no_clauses=in_each_tense([one.no_clauses for one in denials]),
        not_clauses=in_each_tense([one.not_clauses for one in denials]) if definite else (),
        never=either(one.never for one in denials) if definite else "",
        unheard=either(one.unheard for one in denials),
    )


def by_verb(denials: list[Denial]) -> list[Denial]:
    """ "No man talks" and "no woman talks" are "no man or woman talks"."""
    alike: dict[object, list[Denial]] = {}
    for one in denials:
        plain = one.subject and " or " not in one.subject and one.no.endswith(_doing(one))
        key = one.doing if plain else one
        alike.setdefault(key, []).append(one)
    if len(alike) == len(denials):
        return denials
    return [one for run in alike.values() for one in _with_one_verb(run)]


def _doing(denial: Denial) -> str:
    return denial.name.removeprefix(denial.subject)


def _with_one_verb(denials: list[Denial]) -> list[Denial]:
    if len(denials) == 1:
        return denials
    *firsts, last = sorted(denials, key=lambda one: one.is_other)
    subject = listed([one.subject for one in (*firsts, last)], "or")
    if last.subject in _ANYONE_ELSE and all(map(_is_nameless, firsts)):
        subject = "people"  # not "a person or other people"
    name = subject + _doing(last)
    joined = last._replace(
        the=SOUND_OF + name.replace(" or ", " and "),
        any=name,
        name=name,
        subject=subject,
        not_clauses=(),
        never="",
    )
    if last.subject in _ANYONE_ELSE:
        return [_of_no_one(joined, _doing(last))]
    if any(one.no_plural != last.no_plural or _is_nameless(one) for one in denials):
        return denials
    bare = [one.no.removeprefix("no ").removesuffix(_doing(one)) for one in (*firsts, last)]

    def of_all(text: str) -> str:
        return text.replace(bare[-1], listed(bare, "or"), 1)

    no_clauses = tuple(map(of_all, last.no_clauses))
    return [
        joined._replace(no=of_all(last.no), no_clauses=no_clauses, unheard=of_all(last.unheard))
    ]


def _is_nameless(denial: Denial) -> bool:
    return denial.no.startswith(("no one", "nothing", "no trace"))


def _of_no_one(denial: Denial, doing: str) -> Denial:
    """ "No one is talking" needs no "no man is talking" beside it."""
    return denial._replace(
        no=f"no one{doing}",
        no_plural=False,
        no_clauses=(f"no one is{doing}",) * 2,
        unheard=f"no one can be heard{doing}",
    )
