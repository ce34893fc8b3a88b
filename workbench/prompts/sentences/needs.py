"""Works out what the sounds of a prompt ask of its frame. See `frames` for each need."""

from collections.abc import Sequence

from workbench.prompts.phrasing.forms import Denial, Forms
from workbench.prompts.sentences import frames


def of_denials(forms: Sequence[Forms]) -> list[int]:
    """For each event, the needs of a prompt that denies it and keeps the others."""
    sources = [one.source for one in forms]
    subjects = [one.absent.subject for one in forms]
    renamed = [number for one in forms if one.otherwise for number in one.takes_in]
    familiar = frames.subjects("familiar") if len(forms) == 2 and sources[0] != sources[1] else ()
    result = []
    for one, subject in zip(forms, subjects, strict=True):
        needs = frames.SEVERAL if len(forms) > 2 else 0
        if one.phrase and [one] == [each for each in forms if each.phrase.startswith("the first ")]:
            needs |= frames.DENIED_FIRST | frames.LEANS  # "one man" comes before "another man"
        elif one.absent_otherwise:
            needs |= frames.KEPT_FIRST | frames.LEANS  # "no other people talk"
        elif one.number in renamed:
            needs |= frames.DENIED_FIRST  # "someone else talks"
        elif one.source and sources.count(one.source) > 1:
            needs |= frames.KEPT_FIRST  # "a dog barks, but the dog does not growl"
        if not subject:
            needs |= frames.DENIED_IS_HEARD
        elif subjects.count(subject) > 1:
            needs |= frames.NO_BARE_NO
            if len(forms) > 2 or not all(each.present.noun.endswith("ing") for each in forms):
                needs |= frames.LEANS  # unlike "a baby laughing instead of crying"
        elif subject not in familiar:
            needs |= frames.INDEFINITE | _of_subject(one.absent)
        result.append(needs)
    return result


def _of_subject(denial: Denial) -> int:
    plain = denial.no_plural or denial.subject.rpartition(" ")[2] in frames.subjects("plain")
    return 0 if plain else frames.NO_BARE_NO


def of_kept(fields: dict[str, str]) -> int:
    kept, heard = fields["kept"], fields["heard"]
    needs = _of_denied(fields)
    if " hear" in kept or kept.startswith("there "):
        needs |= frames.KEPT_IS_HEARD
    if "sound of " in heard:
        needs |= frames.HEARD_IS_WRAPPED
    if " as well as " in heard or " along with " in heard:
        needs |= frames.HEARD_IS_ADDED_TO
    return needs


def of_full_scope(fields: dict[str, str], forms: Sequence[Forms]) -> int:
    needs = _of_denied(fields)
    for one in forms:
        if not one.absent.subject:
            needs |= frames.DENIED_IS_HEARD | frames.INDEFINITE
        elif one.absent.subject not in frames.subjects("familiar"):
            needs |= frames.INDEFINITE | _of_subject(one.absent)
    if len(forms) == 1:
        return needs
    names = len({one.absent.subject or one.absent.no for one in forms})
    if names > 1 and (names < len(forms) or fields["any"].count(" or ") > 1):
        needs = needs & ~frames.NO_BARE_NO | frames.TANGLED  # the worse fault of the two
    return needs | frames.SEVERAL


def _of_denied(fields: dict[str, str]) -> int:
    needs = 0 if fields["doesnt"] else frames.INDEFINITE
    if fields["no"] == fields["nosound"]:
        needs |= frames.NO_IS_NOSOUND
    if "heard" not in fields["unheard"]:
        needs |= frames.NO_UNHEARD
    if "the sound" not in fields["the"]:
        needs |= frames.TERSE
    elif fields["the"].endswith((" sound", " sounds")):
        needs |= frames.TANGLED  # "no sound of anyone making a sound"
    return needs
