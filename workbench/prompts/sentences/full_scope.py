"""Chooses each event's denial for a prompt that keeps nothing."""

from collections.abc import Sequence

from workbench.prompts.phrasing.forms import Denial, Forms
from workbench.prompts.phrasing.lists import wrapped

_ANY_NOISE = ("no noise", "no noises", "no sound", "no sounds")


def all_denied(forms: Sequence[Forms]) -> list[Denial]:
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
    alike = many.after == one.number or (alike and one.number in many.takes_in)
    return alike and one.absent.doing == many.absent.doing != ""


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
