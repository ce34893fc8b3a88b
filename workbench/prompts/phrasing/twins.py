"""Words two sources of one name that make one sound, as "a man talks and another man talks"."""

import re
from itertools import combinations

from workbench.prompts.phrasing.antecedents import fitted_denial
from workbench.prompts.phrasing.forms import Denial, Forms, Statement
from workbench.prompts.sameness.grouping import Group
from workbench.prompts.vocabulary.lexicon import VAGUE

_ARTICLE = r"(?:an?|the) "
_DISTANCE = re.compile(
    r"(?<= )(?:nearby|distant) | (?:nearby|close by|far away|from afar|at a distance"
    r"|(?:in|from) the (?:far |near )?(?:background|foreground|distance))"
)


def told_apart(groups: list[Group], forms: list[Forms]) -> tuple[Forms, ...]:
    """The forms, with every sound of such a pair given to "the first man" or "a second man"."""
    for second, group in enumerate(groups):
        if group.place:
            forms[second] = _at_its_distance(forms[second], group.place)
        if group.twin not in groups:
            denial = fitted_denial(group, groups, forms[second])
            if denial != forms[second].absent_otherwise:
                forms[second] = forms[second]._replace(absent_otherwise=denial)
            continue
        if not forms[second].absent_otherwise:
            continue
        a, b = group.twin.identities[0], group.identities[0]
        if a.group in VAGUE and a.verb != b.verb:
            continue  # their verbs tell them apart
        first = groups.index(group.twin)
        named = [at for at, one in enumerate(forms) if _is_named(one, forms[second].source)]
        alone = sum(groups[at].is_another for at in named) == 1
        for at in named if first in named and second in named else ():
            if groups[at].is_another:
                forms[at] = _as_second(forms[at], first, alone)
            else:
                forms[at] = _as_first(forms[at])
    return tuple(forms)


def pair_twins(groups: list[Group]) -> None:
    """Finds the pairs among groups that were read apart, as the phrases of a split are."""
    for first, second in combinations(groups, 2):
        a, b = first.identities[0], second.identities[0]
        alike = (a.source, a.group, a.plural) == (b.source, b.group, b.plural)
        if alike and second.is_another and not first.is_another:
            second.twin = first


def with_ordinal_of(phrase: str, statement: Statement) -> Statement:
    ordinal = re.match("the first |a second ", phrase)
    return _renamed(statement, ordinal[0]) if ordinal else statement


def _is_named(forms: Forms, source: str) -> bool:
    counted = forms.absent.subject.startswith(("a ", "an ")) and bool(forms.present.clauses)
    return counted and forms.source == source and not forms.phrase


def _as_first(forms: Forms) -> Forms:
    return forms._replace(
        absent_otherwise=_denied_as(forms.absent, "the first "),
        phrase=_renamed(forms.present, "the first ").phrase,
        takes_in=frozenset(),
        pronoun="",
    )


def _as_second(forms: Forms, first: int, is_its_only_sound: bool) -> Forms:
    """It is "a second man", except in an omission that leaves the first out."""
    present = _renamed(forms.present, "a second ")
    denial = forms.absent_otherwise
    if not is_its_only_sound:  # "another man" would be a third
        denial = _denied_as(forms.absent, "the second ")
    return forms._replace(
        present=present,
        faint=(_renamed(forms.faint[0], "a second "),),
        absent_otherwise=denial,
        phrase=present.phrase,
        after=first,
        otherwise=(forms.present, forms.faint[0]),
        takes_in=frozenset(),
        pronoun="",
    )


def _denied_as(denial: Denial, ordinal: str) -> Denial:
    name = re.sub(f"^{_ARTICLE}", ordinal, denial.subject)
    doing = denial.name.removeprefix(denial.subject).strip()
    return Denial(
        the=f"the sound of {name} {doing}".replace(" or ", " and "),
        the_plural=False,
        any=f"{name} {doing}",
        no=f"no trace of {name} {doing}",
        no_plural=False,
        no_clauses=(f"{name} is not {doing}",) * 2,
        unheard=f"{name} cannot be heard {doing}",
        subject=name,
        name=f"{name} {doing}",
    )


def _renamed(statement: Statement, ordinal: str) -> Statement:
    def changed(text: str) -> str:
        return re.sub(rf"^((?:the (?:very )?faint sound of )?){_ARTICLE}", rf"\1{ordinal}", text)

    subject, named = changed(statement.subject), changed(statement.named)
    return statement.reworded(changed)._replace(subject=subject, named=named)


def _at_its_distance(forms: Forms, place: str) -> Forms:
    """ "A hen clucks nearby, but no hens cluck in the distance": every form says which is meant."""

    def placed(text: str) -> str:
        return _DISTANCE.sub("", text) + (" nearby" if place == "near" else " in the distance")

    present, faint = forms.present.reworded(placed), forms.faint[0].reworded(placed)
    moved = Forms(present, (faint,), forms.absent.reworded(placed), source=place + forms.source)
    return moved._replace(follows=forms.follows, markers=forms.markers, number=forms.number)
