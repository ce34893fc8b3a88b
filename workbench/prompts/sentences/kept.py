"""Says what stays in a prompt, as a clause or as the object of "hear"."""

import re
from collections.abc import Sequence
from operator import methodcaller

from workbench.prompts.phrasing.forms import Statement, is_faint
from workbench.prompts.phrasing.lists import (
    SOUND_OF,
    apart,
    introduced_once,
    listed,
    sharing,
    wrapped,
)
from workbench.prompts.vocabulary.lexicon import PRONOUNS, look_up

# A sound that stays, and whether it follows the one before.
Kept = Sequence[tuple[Statement, bool]]

_FAINT_SOUND = re.compile(r"the (very |)faint sound of (.+)")

_PLACES = (
    " in the background",
    " in the distance",
    " in the foreground",
    " nearby",
    " at a distance",
)
# "The chatter of a waiter and a gong" would make the gong chatter.
_OWNED = re.compile(r"the (?!(?:\w+ )*sound of ).+ of .+")
_OWN = re.compile(r" (?:its|his|her) ")


def cohesive(kept: Kept) -> Kept:
    """With each subject introduced once, and a verb that neighbours share said once."""
    if len(kept) == 1:
        return kept
    result: list[tuple[Statement, bool]] = []
    pairs = len(kept) == 2 or _sources_differ(kept)  # or one of a pair would be introduced twice
    for statement, follows in kept:
        same = [at for at, (one, _) in enumerate(result) if one.subject == statement.subject]
        if statement.subject and same:
            adjacent = same[-1] == len(result) - 1
            result.insert(same[-1] + 1, (statement, follows and adjacent))
        elif result and pairs and not follows and (both := _both(result[-1][0], statement)):
            result[-1] = both, result[-1][1]
        else:
            result.append((statement, follows))
    return _placed_once(result)


def _placed_once(kept: list[tuple[Statement, bool]]) -> Kept:
    """Only the last of the sounds that are "in the background" says so."""
    later = ""
    for at in range(len(kept) - 1, -1, -1):
        one, follows = kept[at]
        if one.noun.endswith(_PLACES):
            place = next(filter(one.noun.endswith, _PLACES))
            if place in later:
                kept[at] = one.reworded(methodcaller("removesuffix", place)), follows
            later += place
    return tuple(kept)


def _both(first: Statement, second: Statement) -> Statement | None:
    """ "A man talking" and "a woman talking" are "a man and a woman talking"."""
    if not (first.subject and second.subject) or first.faint or second.faint:
        return None
    doing = second.noun.removeprefix(second.subject)
    if (
        first.noun != first.subject + doing
        or first.plural != second.plural
        or " and " in first.noun + second.noun
        or _OWN.search(doing)
        or second.subject.startswith("a second ")
        or PRONOUNS.intersection((first.subject, second.subject))
    ):
        return None
    subject = f"{first.subject} and {second.subject}"
    simple = second.phrase.removeprefix(second.subject)
    if not second.plural:  # only the verb differs between "talks loudly" and "talking loudly"
        verb = min(simple.split(), key=doing.split().count)
        simple = simple.replace(
            f" {verb}", " are" if verb == "is" else f" {look_up(verb).verb or verb}", 1
        )
    return Statement(
        subject + doing, True, (subject + simple, f"{subject} are{doing}"), ongoing=True
    )


def _referring(text: str, subject: str) -> str:
    """With "the dog" for an "a dog" that has been named already."""
    return text.replace(subject, re.sub("^an? ", "the ", subject), 1)


def _sources_differ(kept: Kept) -> bool:
    return len({one.subject or one.named or one.noun for one, _ in kept}) == len(kept)


def _merged(kept: Kept, texts: list[str]) -> list[tuple[str, bool]]:
    """Each text and whether it follows, with neighbours that share a subject joined."""
    texts = introduced_once(texts)
    if _sources_differ(kept):
        return [(text, kept[at][1]) for at, text in enumerate(texts)]
    runs: list[list[int]] = []
    for at, (statement, _) in enumerate(kept):
        before = kept[at - 1][0]
        # "Speaks and laughs faintly" could weaken both.
        shares = at and statement.subject and before.subject == statement.subject
        if shares and not statement.faint:
            runs[-1].append(at)
        else:
            runs.append([at])
            if statement.source and any(one.source == statement.source for one, _ in kept[:at]):
                texts[at] = _referring(texts[at], statement.source)
    return [
        (_of_one_subject(tuple(texts[at] for at in run), kept[run[-1]][1]), kept[run[0]][1])
        for run in runs
    ]


def _of_one_subject(texts: tuple[str, ...], in_turn: bool) -> str:
    if len(texts) == 1:
        return texts[0]
    nested = len(texts) == 2 and " and " in texts[0] + texts[1]
    return sharing(texts, "and then" if in_turn else "and also" if nested else "and")


def kept_clause(kept: Kept, style: int, heard: str) -> str:
    """The sounds that stay, as a clause. `heard` is their `kept_nouns`."""
    if len(kept) == 1:
        one = kept[0][0]
        return one.clauses[style or one.ongoing] if one.clauses else _noun_clause(one, style)
    stated = [pair for pair in kept if pair[0].clauses]
    if len(stated) < len(kept):
        weak = [_faintly_heard(one) for one, _ in kept if not one.clauses]
        if len(weak) == 1 and weak[0] and len(stated) < 3 and _sources_differ(kept):
            return f"{kept_clause(stated, style, heard)}, and {weak[0]}"
        # "Sheep bleat and speaking can be heard" is a garden path.
        return f"you {'can ' * style}hear {heard}"
    # The progressive does not suit things that happen one after another.
    tense = style
    for at, (one, follows) in enumerate(kept):
        if (at and follows) or one.clauses[0] == one.clauses[1]:
            tense = 0
            break
        tense = tense or one.ongoing
    clauses: list[str] = []
    for text, follows in _merged(kept, [statement.clauses[tense] for statement, _ in kept]):
        then = follows and clauses and "then " not in clauses[-1] + text
        clauses.append(f"then {text}" if then else text)
    if len(clauses) == 2 and clauses[1].startswith(("he ", "she ", "it ", "they ")):
        return f"{clauses[0]}, and {clauses[1]}"
    return apart(clauses)


def _noun_clause(statement: Statement, style: int) -> str:
    if faintly := _faintly_heard(statement):
        return faintly
    name = statement.noun if statement.mute else _unwrapped(statement.noun)
    bare_gerund = name.endswith("ing") and " " not in name
    if not (style or statement.noun.startswith("the ") or bare_gerund or " and " in name):
        return f"there {'are' if statement.plural else 'is'} {name}"
    for place in _PLACES:
        if name.endswith(place):
            return f"{name.removesuffix(place)} can be heard{place}"
    return f"{name} can be heard" if style and name.count(" ") < 4 else f"you can hear {name}"


def _unwrapped(name: str) -> str:
    """ "You can hear an engine" needs no "the sound of", though "the sound of frying" does."""
    return name if name.endswith("ing") else name.removeprefix(SOUND_OF)


def _faintly_heard(statement: Statement) -> str:
    """ "You can faintly hear rain" for "the faint sound of rain", and nothing for any other."""
    match = _FAINT_SOUND.match(statement.noun) if statement.faint and not statement.mute else None
    return f"you can {match[1]}faintly hear {match[2]}" if match else ""


def _weak(statement: Statement) -> int:
    """Rank in a list. "Faint" goes last, where it cannot spread to the others."""
    return 2 if statement.faint else not statement.clauses and is_faint(statement.noun)


def kept_nouns(kept: Kept) -> str:
    """The sounds that stay, as the object of "hear"."""
    if len(kept) == 1:
        one = kept[0][0]
        # With no other sound for it to spread to, "faintly" can follow the verb.
        adverb = one.faint and one.clauses and not one.noun.endswith(_PLACES)
        return _FAINT_SOUND.sub(r"\2 \1faintly", one.noun) if adverb else one.noun
    statements = [statement for statement, _ in kept]
    gerund = not statements[1].clauses and statements[1].noun.partition(" ")[0].endswith("ing")
    adopted = statements[0].clauses and gerund and not kept[1][1]
    if len(kept) > 2 or adopted or _weak(statements[0]) > _weak(statements[1]):
        # A bare noun goes first, or "a man speaking, rustling" would make the man rustle.
        statements.sort(key=lambda one: (_weak(one), bool(one.clauses) or wrapped(one.noun)))
        kept = [(statement, False) for statement in statements]
    merged = _merged(kept, [statement.noun for statement in statements])
    nouns = [text for text, _ in merged]
    if sum("sound of " in noun for noun in nouns) > 1:
        mute = [one.noun for one in statements if one.mute]
        nouns = [noun if noun in mute else _unwrapped(noun) for noun in nouns]
    if len(nouns) != 2:  # the comma of "brief, distant speech" would seem to end an item
        return listed([noun if " and " in noun else noun.replace(",", "") for noun in nouns])
    if merged[1][1]:
        return f"{nouns[0]} followed by {nouns[1]}"
    if statements[-1].faint or statements[-1].clauses:
        plain = bool(statements[0].clauses) or statements[-1].faint or nouns[0].endswith("ing")
    else:
        plain = not statements[0].clauses and " " not in nouns[0]
        plain = plain or nouns[1].startswith(("a ", "an ", "the ", "some "))
    if plain and " and " not in nouns[0] + nouns[1] and not _OWNED.fullmatch(nouns[0]):
        return f"{nouns[0]} and {nouns[1]}"
    # In "women singing along with a band" they would sing along.
    link = "as well as" if nouns[0].endswith(("ing", "along")) else "along with"
    return f"{nouns[0]} {link} {nouns[1]}"
