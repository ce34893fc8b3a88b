"""Fills in the fields of a frame for one truth."""

import re
from collections.abc import Sequence
from functools import lru_cache

from workbench.prompts.model import ABSENT, FAINT
from workbench.prompts.phrasing.forms import Denial, Forms, Statement
from workbench.prompts.phrasing.lists import introduced_once, wrapped
from workbench.prompts.phrasing.twins import with_ordinal_of
from workbench.prompts.sentences.assembly import denied_fields, one_denied
from workbench.prompts.sentences.kept import Kept, cohesive, kept_clause, kept_nouns

_AS_OBJECT = {"he": "him", "she": "her", "they": "them", "it": "it"}
_ANY_NOISE = ("no noise", "no noises", "no sound", "no sounds")
_SECOND_THEN_FIRST = re.compile("a second (.+?)the first ")


def frame_fields(forms: Sequence[Forms], truth: tuple[str, ...], style: int) -> dict[str, str]:
    if truth.count(ABSENT) == len(truth):
        return denied_fields(_in_full_scope(forms), style)
    staying = list(zip(forms, truth, strict=False))
    denied, _ = staying.pop(truth.index(ABSENT))
    fields = one_denied(denied.absent_otherwise or denied.absent, style)
    fields = fields | _kept_fields(_kept(staying, None), style)
    heard = fields["heard"]
    if "sound of " not in heard:
        fields["besides"] = fields["lacked"]
    has_second = is_case = False
    namesakes = set()  # the sources that stay under the denied one's name
    for one, _ in staying:
        has_second |= one.after == denied.number
        is_case |= denied.number in one.takes_in
        if one.absent.subject == denied.absent.subject:
            namesakes.add(one.source)
    if has_second:
        plain = [(_as_only_one(one, denied), state) for one, state in staying]
        fields["alone"] = _kept_fields(_kept(plain, None), style)["alone"]
        if not any(one.phrase.startswith("the first ") for one, _ in staying):
            # Nothing is "the first" or "a second" where only one of them is heard.
            return {
                field: text.replace("the first ", "one ", 1).replace("a second ", "another ", 1)
                for field, text in fields.items()
            }
    if "the first " in heard and not denied.phrase:
        # A faint sound is listed last, which is no place for "the first man".
        for field in ("kept", "alone", "heard"):
            fields[field] = _SECOND_THEN_FIRST.sub(r"one \1another ", fields[field])
    if denied.absent_otherwise:
        return fields
    if is_case:
        apart = _kept_fields(_kept(staying, denied.number), style)
        return fields | apart | {"alone": fields["alone"]}  # the denial comes first
    if namesakes == {denied.source}:
        _refer_back(fields, denied, len(staying) == 1)
        if " a" in denied.absent.name.removeprefix(denied.absent.subject):  # an object, perhaps
            for field in ("the", "any", "some", "lacked", "besides", "nosound", "doesnt", "never"):
                fields[field] = introduced_once([heard, fields[field]])[1]
        if len(staying) == 1 and staying[0][0].present.clauses and denied.absent.subject:
            # "A baby laughing instead of crying"
            fields["some"] = denied.absent.name.removeprefix(denied.absent.subject).lstrip()
    return fields


def _as_only_one(forms: Forms, denied: Forms) -> Forms:
    if forms.after != denied.number:
        return forms
    return forms._replace(present=forms.otherwise[0], faint=forms.otherwise[1:])


@lru_cache(maxsize=1 << 14)
def _kept_fields(kept: Kept, style: int) -> dict[str, str]:
    kept = cohesive(kept)
    heard = kept_nouns(kept)
    clause = kept_clause(kept, style, heard)
    return {"kept": clause, "alone": clause, "heard": heard}


def _refer_back(fields: dict[str, str], denied: Forms, is_clear: bool) -> None:
    """Changes "a dog barks, but the dog does not growl" to "but it does not growl"."""
    subject = denied.absent.subject
    if not subject or not (denied.pronoun or subject.startswith(("a ", "an "))):
        return
    definite = "the " + subject.removeprefix("a ").removeprefix("an ")
    pronoun = denied.pronoun if is_clear else ""
    if pronoun and denied.absent.definite:
        for field in ("doesnt", "never"):
            fields[field] = pronoun + fields[field].removeprefix(definite)
    if pronoun or subject.startswith(("a ", "an ")):
        name = _AS_OBJECT[pronoun] if pronoun else definite
        for field in ("the", "any", "some", "lacked", "nosound"):
            fields[field] = fields[field].removeprefix("any ").replace(subject, name, 1)
        fields["besides"] = fields["lacked"]
        if pronoun:
            fields["some"] = fields["the"]


def _of_one_source(staying: list[tuple[Forms, str]]) -> Kept:
    """For a present and a faint sound of one source: "a girl talks and she laughs faintly"."""
    (faint, state), (present, _) = sorted(staying, key=lambda pair: pair[1] != FAINT)
    name = faint.absent.subject
    if state != FAINT or not name or name != present.absent.subject or faint.takes_in:
        return ()
    if faint.pronoun != present.pronoun:
        return ()
    weak = faint.faint[0]
    referring = weak._replace(
        noun=weak.noun.replace(f" of {name} ", f" of {_AS_OBJECT[faint.pronoun]} "),
        clauses=tuple(clause.replace(name, faint.pronoun, 1) for clause in weak.clauses),
    )
    return (present.present, False), (referring, False)


def _kept(staying: list[tuple[Forms, str]], denied: int | None) -> Kept:
    """The statements of what stays, set apart from the event numbered `denied`."""
    if len(staying) == 1 and denied is None:
        one, state = staying[0]
        return ((one.faint[0] if state == FAINT else one.present, False),)
    if len(staying) == 2 and staying[0][0].pronoun and (pair := _of_one_source(staying)):
        return pair
    kept: list[tuple[Statement, bool]] = []
    faint = None
    named = {denied}  # the events that a wider name is set apart from
    wide = [one for one, _ in staying if one.otherwise and one.takes_in]
    if wide:
        strong = {one.number for one, state in staying if state != FAINT}
        if any(one.follows for one, _ in staying[1:]):
            strong = {number for number in strong if number < wide[0].number}
        else:  # "girls cheer and other people cheer"
            staying = sorted(staying, key=lambda pair: not strong.isdisjoint(pair[0].takes_in))
        if all(one.present.clauses for one, _ in staying):  # or a list could reorder them
            named |= strong - {one.number for one in wide}
    for one, state in staying:
        statement = one.present
        if state == FAINT:
            statement = one.faint[0]
            faint = (len(kept), one.faint[1]) if len(one.faint) > 1 else None
            if one.phrase and any(other.after == one.number for other, _ in staying):
                statement = with_ordinal_of(one.phrase, statement)  # it is listed after the second
        if one.otherwise and not named.isdisjoint(one.takes_in):
            statement = one.otherwise[state == FAINT]
        kept.append((statement, one.follows))
    if faint:
        at, after = faint
        for beside, (statement, _) in enumerate(kept):
            if statement.subject == after.subject and " and " not in statement.noun:
                kept.insert(beside + 1, (after, False))
                del kept[at + (at > beside)]
                break
    return tuple(kept)


def _in_full_scope(forms: Sequence[Forms]) -> list[Denial]:
    if not any(one.absent_otherwise for one in forms):
        return [one.absent for one in forms]
    forms = [one for one in forms if not any(_is_one_of(one, wide) for wide in forms)]
    further = [one for one in forms if _says_other(one, forms)]
    if len(further) > 1:  # a second "other" would seem to refer to the first
        further = [one for one in further if one.absent.no in _ANY_NOISE]
    return [(one in further and one.absent_otherwise) or one.absent for one in forms]


def _is_one_of(one: Forms, many: Forms) -> bool:
    """ "No men talk" needs no "no man speaks" beside it."""
    alike = one.source == many.source and many.absent.no_plural > one.absent.no_plural
    return alike and one.number in many.takes_in and one.absent.doing == many.absent.doing != ""


def _says_other(one: Forms, forms: Sequence[Forms]) -> bool:
    """A bare "noise" is "any other noise", and birds are "other birds" after a crow."""
    if not one.absent_otherwise or not one.absent_otherwise.is_other:
        return False
    if one.absent.no in _ANY_NOISE:
        return True
    subject = one.absent.subject
    if subject and not one.phrase and sum(each.absent.subject == subject for each in forms) > 1:
        return False  # "no women laugh or speak"
    cases = [each for each in forms if each.number in one.takes_in]
    cases = [case for case in cases if not case.absent.no.startswith(("no one", "nothing"))]
    if not cases or any(one.number in case.takes_in for case in cases):
        return False
    # A bare sound is listed early, and too far away to be pointed at.
    sourced = all(case.absent.subject or wrapped(case.absent.any) for case in cases)
    return (sourced and "traffic" not in one.absent.no) or len(cases) == len(forms) - 1
