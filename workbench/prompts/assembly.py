"""Joins the forms of several events into the fields that a frame asks for."""

from collections.abc import Sequence

from workbench.prompts.forms import Denial, Statement

_SOUND_OF = "the sound of "


def listed(items: Sequence[str], word: str = "and") -> str:
    if len(items) == 1:
        return items[0]
    if len(items) == 2:
        return f"{items[0]} {word} {items[1]}"
    return f"{', '.join(items[:-1])}, {word} {items[-1]}"


def kept_clause(kept: Sequence[tuple[Statement, bool]], style: int) -> str:
    """The sounds that stay, as clauses. Each comes with whether it follows the one before."""
    clauses: list[str] = []
    nouns: list[Statement] = []
    noun_groups = style

    def close_nouns() -> None:
        nonlocal noun_groups
        # A faint one goes last, where "faint" cannot spread to the others.
        nouns.sort(key=lambda noun: noun.faint)
        names = listed([noun.noun for noun in nouns])
        if noun_groups % 2 or len(nouns) > 1:
            clauses[-1] += f"{names} can be heard"
        else:
            clauses[-1] += f"there {'are' if nouns[0].plural else 'is'} {names}"
        noun_groups += 1
        nouns.clear()

    for statement, follows in kept:
        if nouns and statement.clauses:
            close_nouns()
        if not nouns:
            then = follows and clauses and not clauses[-1].startswith("then ")
            clauses.append("then " if then else "")
        if statement.clauses:
            # The progressive does not suit things that happen one after another.
            tense = 0 if any(after for _, after in kept[1:]) else style
            clauses[-1] += statement.clauses[tense % len(statement.clauses)]
        else:
            nouns.append(statement)
    if nouns:
        close_nouns()
    if len(clauses) == 2 and " and " in clauses[0] + clauses[1]:
        return f"{clauses[0]}, and {clauses[1]}"
    return listed(clauses)


def kept_nouns(kept: Sequence[tuple[Statement, bool]]) -> str:
    """The sounds that stay, as the object of "hear"."""
    if any(statement.faint and not statement.clauses for statement, _ in kept[:-1]):
        kept = sorted(((statement, False) for statement, _ in kept), key=lambda one: one[0].faint)
    nouns = [statement.noun for statement, _ in kept]
    if len(kept) == 2:
        if kept[1][1]:
            return f"{nouns[0]} followed by {nouns[1]}"
        if kept[0][0].clauses and not kept[1][0].clauses:
            # "a man speaking and rustling" would make the man rustle.
            return f"{nouns[0]} along with {nouns[1]}"
    return listed(nouns)


def _some(denial: Denial) -> str:
    """For "instead of". In "instead of humming, a man speaks" it is the man who would hum."""
    if denial.has_verb or denial.any.startswith("any other "):
        return denial.any
    return denial.the if denial.any.endswith("ing") else denial.any.removeprefix("any ")


def denied_fields(denials: Sequence[Denial], style: int) -> dict[str, str]:
    """The fields that name the sounds that are denied."""
    if len(denials) == 1:
        one = denials[0]
        return {
            "the": one.the,
            "is": "are" if one.the_plural else "is",
            "both": "",
            "that": "those sounds are" if one.the_plural else "that sound is",
            "any": one.any,
            "some": _some(one),
            "no": one.no,
            "is_no": "are" if one.no_plural else "is",
            "nobody": one.no_clauses[style % len(one.no_clauses)],
            "doesnt": one.not_clauses[style % len(one.not_clauses)],
            "never": one.never,
            "unheard": one.unheard,
        }
    # Bare nouns go first, where no subject before them can adopt them.
    ordered = sorted(denials, key=lambda one: (one.the.startswith(_SOUND_OF), one.has_verb))
    named = [one.the for one in ordered if not one.the.startswith(_SOUND_OF)]
    sources = [one.the.removeprefix(_SOUND_OF) for one in ordered[len(named) :]]
    if sources:
        named.append(f"the sound{'s' * (len(sources) > 1)} of {listed(sources)}")
    anys = [one.any for one in ordered]
    nouns = [one.no for one in ordered if not one.has_verb]
    verbs = [one for one in ordered if one.has_verb]
    no_clauses = [one.no_clauses[style % len(one.no_clauses)] for one in verbs]
    unheard = [one.unheard for one in verbs[:1]] + [one.no_clauses[0] for one in verbs[1:]]
    if nouns:
        first = next(one for one in ordered if not one.has_verb)
        no_clauses.append(f"there {'are' if first.no_plural else 'is'} {listed(nouns)}")
        unheard = [f"{listed(nouns)} can be heard", *(one.no_clauses[-1] for one in verbs)]
    return {
        "the": listed(named),
        "is": "are",
        "both": "both " if len(denials) == 2 else "all ",
        "that": "those sounds are",
        "any": listed(anys, "or"),
        "some": listed([_some(one) for one in ordered], "or"),
        "neither": "neither " + " nor ".join(text.removeprefix("any ") for text in anys),
        "no": listed([one.no for one in ordered]),
        "is_no": "are" if ordered[0].no_plural else "is",
        "nobody": listed(no_clauses),
        "doesnt": listed([one.not_clauses[style % len(one.not_clauses)] for one in denials]),
        "never": listed([one.never for one in denials]),
        "unheard": listed(unheard),
    }
