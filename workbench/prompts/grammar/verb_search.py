"""Finds the verb in a run of words that could each be a noun, as in "a train whistle blows"."""

from collections.abc import Sequence
from functools import lru_cache

from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.habits import often_does
from workbench.prompts.vocabulary.lexicon import (
    ANIMATE,
    POWERED,
    PRONOUNS,
    SIGNALS,
    SINGULAR,
    VAGUE,
    Word,
)

PLURAL = tables.CLASSES["plural"]
_RARELY_NOUNS = frozenset({"run", "move", "emit", "play", "idle", "door"})
_AFTER_VERBS = tables.FLAT_ADVERBS | {"open", "shut", "closed"}
_SAID_OF_SOUNDS = frozenset({"start", "come", "go", "emanate", "echo", "occur", "play"})
_LEADING_IN = frozenset({"start", "begin", "keep", "stop", "continue", "come", "go"})
_AFTER_A_VERB = frozenset({"preposition", "adverb", "determiner", "pronoun"})
_TOWARDS = frozenset({"on", "onto", "into", "against", "across", "through", "past", "down"})
_TOWARDS |= {"under", "beneath", "underneath", "underfoot"}
_AFTER_A_VERB_ONLY = frozenset({"out", "off", "up", "away", "back", "shut", "open", "through"})
_PIERCING = frozenset({"cut", "break", "rip", "tear", "slice", "ring", "drift", "echo", "filter"})
RIDDEN = frozenset({"skateboard", "bike", "bicycle", "scooter"})
_LIGHT = frozenset({"emit", "play"})
_CONVINCING = 1.5


def _verb_score(
    run: Sequence[Word], at: int, determiner: str, after: Word | None, outer_plural: bool | None
) -> float:
    """How much `run[at]` looks like the verb of the words before it."""
    word, before = run[at], run[at - 1]
    last = at == len(run) - 1
    has_object = last and after is not None and after.role in ("determiner", "pronoun")
    measured = word.form == "ing" and word.sound and before.noun in tables.MEASURES
    if _cannot_be_verb(word, before, at) or (measured and not has_object):  # "high speed drilling"
        return -9
    if word.form == "ing" and at > 1 and _is_its_verb(run[at - 2], before, determiner):
        return -9  # "hail falls hitting a tent"
    animate = before.kind in ANIMATE
    if word.text == "left" and before.kind and not last:
        return 6  # "a tap left running"
    if word.form == "ing":
        score = 4.0 if word.group else 2.5
    elif word.form == "past":
        score = 2.5 if word.group and not word.noun else 1.0 if not word.noun else -2.0
        score -= 3 * (not last and not animate) + 2 * word.adjective
    else:
        score = _present_tense_score(word, before, determiner, last, outer_plural)
        score -= 4 * bool(last and after and after.text == "of" and word.noun)
        score += 3 * (last and not determiner and _lacks_s(before, word, after))
    if last and word.form == "s" and word.noun and not (word.group or has_object):
        score -= 2.5 * _is_material(before)  # "ice cubes"
    if last and word.plural and word.sound and run[0].text in tables.CLASSES["timing"]:
        named = determiner or animate or has_object or before.noun in tables.MASS
        score -= 5 * (at > 1 and not named)
    if last and word.kind == "thing" and word.plural and before.kind in ("", "thing"):
        named = has_object or word.sound or determiner in SINGULAR or often_does(before, word)
        score -= 3 * (not named)  # "maple leaves"
    if word.group == "occur" or (word.group == "change" and not is_listed_noun(word) and last):
        score += 3
    led_on = last and after is not None and after.text in _AFTER_A_VERB_ONLY
    if before.form == "ing" and before.sound and word.form == "s":
        score += 4 * (word.verb in ("start", "play") or (led_on and word.verb in _PIERCING))
    score += _subject_score(before, word, determiner in ("a", "an", "the") and word.form == "s")
    if determiner in ("a", "an") and not any(one.plural and one.kind for one in run[: at - 1]):
        # "A" cannot go with a plural, so a verb comes before it: "a van changes gears going".
        score -= 3 * (at > 2 and before.plural and bool(run[at - 2].verb))
        score += 3 * (not last and bool(before.kind) and run[-1].plural and not run[-1].verb)
    if not last:
        score += 4 * (word.form == "s" and (not word.noun or word.verb == "have"))  # no modifier
        score += _remainder_score(word, before, run[at + 1 :])
    elif after and after.role == "determiner":
        score += 8 if after.text == "its" and word.form in ("s", "base") and word.group else 2
        acts = word.form == "ing" != before.form and word.verb in tables.TRANSITIVE
        score += 4 * (acts and not word.kind)
        score += 4 * (word.verb == "fill" and bool(before.sound))  # "laughing fills the hall"
    elif led_on and after and after.text != "through":
        score += 3 * bool((not word.kind and word.group) or (word.form == "s" and before.kind))
    if _describes_subject(run, at, determiner, after):
        return score + 6
    if after and after.role == "auxiliary" and not _ends_before_helper(before, word, run[at + 1 :]):
        score -= 7
    return score


def _lacks_s(source: Word, word: Word, after: Word | None) -> bool:
    """Whether it is the verb of "water drip into a pail". As a noun it would need an article."""
    if word.form != "base" or word.kind or word.noun in tables.MASS or word.sound == "noise":
        return False
    directed = after is not None and after.text in _TOWARDS and word.group not in ("", "change")
    unbounded = source.noun in tables.MASS and source.kind != "thing"
    return not source.adjective and (directed or unbounded) and often_does(source, word)


def _is_its_verb(source: Word, word: Word, determiner: str) -> bool:
    """Whether a word in "s" is the usual verb of one source, and so no plural."""
    one = not source.plural and (determiner in SINGULAR or source.noun in tables.MASS)
    return word.form == "s" and one and not is_listed_noun(word) and often_does(source, word)


def _ends_before_helper(before: Word, word: Word, rest: Sequence[Word]) -> bool:
    """Whether it can be a verb although "is" or "are" follows the run."""
    if not rest:
        doers = before.plural and (before.kind in ANIMATE or bool(before.sound and word.sound))
        return doers and word.form == "ing"  # "owls hooting are"
    agrees = word.form == ("base" if before.plural else "s") and word.group != "handle"
    source = rest[-1].kind or (rest[-1].noun in tables.ACTIVE and rest[-1].form != "ing")
    usual = often_does(before, word) or word.group == "change"
    runs_on = agrees and bool(source) and usual and not word.kind
    return runs_on or before.kind in ANIMATE  # "as the wind howls gates are banging"


def _is_material(noun: Word) -> bool:
    return noun.kind == "thing" and noun.text in tables.MASS


def _describes_subject(run: Sequence[Word], at: int, determiner: str, after: Word | None) -> bool:
    """Whether it is a participle before the main verb: "a van reversing beeps"."""
    word, before = run[at], run[at - 1]
    if word.form != "ing" or not word.group or determiner not in ("a", "an", "the"):
        return False
    if before.kind not in ANIMATE and before.kind not in POWERED:
        return False
    rest = run[at + 1 :]
    if any(later.sound == "noise" or later.group == "occur" or later.kind for later in rest):
        return False
    if not rest:
        return after is not None and after.role == "auxiliary" and word.text != "being"
    return rest[-1].form == "s" or word.verb == "get"


def _cannot_be_verb(word: Word, before: Word, at: int) -> bool:
    return (
        not word.verb
        or not before.noun
        or (word.text == "setting" and before.noun in tables.SETTINGS)
        or before.text.endswith(("'s", "s'"))
        or (at > 1 and word.text in _AFTER_VERBS and before.form in ("s", "ing"))  # "moves slow"
        or (at > 1 and before.verb in ("start", "begin", "keep", "continue", "stop", "finish"))
    )


def is_listed_noun(word: Word) -> bool:
    return bool(word.kind) or word.noun in tables.NOUN_GROUP or word.noun in tables.SETTINGS


def _present_tense_score(
    word: Word, before: Word, determiner: str, last: bool, outer_plural: bool | None
) -> float:
    """For "barks" and "bark", which are nouns too. Agreement is most of the evidence."""
    listed_noun, base = is_listed_noun(word), word.form == "base"
    score = 4.5 if not word.noun else 3.0 if word.group else 0.0
    score -= 1.5 * (listed_noun and not (before.plural and base)) + 2.5 * (word.adjective and base)
    agrees = (
        base in (before.plural, outer_plural)
        or (before.plural and bool(before.kind or before.sound) and not listed_noun)  # a slip
        or word.text == "hit"  # may be a past tense
        or (word.text == "fly" and bool(before.kind))
    )
    score += 3 * (word.verb in ("fly", "speed") and before.kind == "vehicle")
    score += 1 if agrees else -0.5 if before.kind in ANIMATE and not listed_noun else -2.5
    if not base and last and determiner in SINGULAR:
        return score + 3
    if not base and not before.plural and before.form != "ing":
        if last:
            score += 1.5 * (determiner == "the" and bool(word.group))  # "the tailgate bangs"
        elif determiner in SINGULAR and (before.kind or before.sound):
            score += 2 * (not word.kind)  # "an engine gains speed"
    several = determiner in PLURAL and before.kind != "human" and not before.plural
    counted = several and not base  # "two dog barks"
    counted = counted or (before.text == "warning" and not determiner)  # "with warning beeps"
    sounds_off = (determiner and before.sound in SIGNALS) or (before.plural and base)
    if (counted and word.noun) or (word.verb == "sound" and not sounds_off):
        return score - 4
    acts = before.kind or before.noun in tables.ACTIVE
    surely_verb = acts and word.group in _RARELY_NOUNS and not listed_noun
    return score + 2 * bool(surely_verb and not agrees)


def _subject_score(before: Word, word: Word, tensed: bool) -> float:
    """How much the word before looks like the head of a subject."""
    if before.text in PRONOUNS:
        return 5
    if before.kind or before.noun in tables.ACTIVE:
        return -3 if before.text in tables.ADJECTIVES and not (tensed and word.sound) else 1
    if before.adjective:
        moves = word.form == "ing" and word.group == "move"
        if (moves or tensed) and before.text not in tables.ADJECTIVES:
            return -1  # "a loose part moving", "the net rattles"
        return -5 if before.text in tables.ADJECTIVES or word.noun else -1
    if before.form == "ing":
        if before.sound and word.form == "ing" and word.verb in _SAID_OF_SOUNDS:
            return 0  # "whistling coming from a pipe"
        return -3.5 if word.noun and word.group != "change" else 0
    return -1 if before.sound and not before.plural else 0


def _remainder_score(word: Word, before: Word, rest: Sequence[Word]) -> float:
    """How well the rest of the run would follow `word` as a verb."""
    first, animate, transitive = rest[0], before.kind in ANIMATE, word.verb in tables.TRANSITIVE
    acts = (animate and transitive) or word.verb in ("make", "emit", "produce", "create")
    score = 0.0
    if word.verb in _LEADING_IN and first.form == "ing":  # "a van started moving"
        return 5 * bool(before.kind or before.sound or word.form == "s") * (word.form != "ing")
    if _is_in_compound(before, word, first):
        return -9
    if word.form == "s" and first.text in ("closed", "lower", "higher"):
        return 4 * (not word.kind or before.sound not in ("", "rain"))  # "booms closed"
    if word.group == "change" and word.form == "s" and before.sound:
        return 4 * bool(first.noun in tables.MEASURES or (first.adjective and len(rest) == 1))
    if not transitive and first.text not in tables.FLAT_ADVERBS and first.form != "ing":
        score -= 1.5 if animate or before.plural else 3
    if word.form == "ing" and first.noun in tables.CLASSES["apparatus"] and _is_worked_on(before):
        return -9  # "a log splitting machine"
    if word.form == "s" and len(rest) > 1 and _is_run_on(before, word, rest):
        return 2
    if word.form == "ing":
        head = next((later for later in rest if later.text not in tables.ADJECTIVES), first)
        runs_on = (head.kind or head.sound) and any(later.form == "ing" for later in rest[1:])
        score += 4 * bool(runs_on and (before.kind or before.sound))
        if (first.sound == "noise" or first.group == "occur") and not acts:
            score -= 6  # "a water dripping sound"
    return score


def _is_in_compound(before: Word, word: Word, after: Word) -> bool:
    """Whether a word that does not agree stands between two nouns: "a dog race commentator"."""
    disagrees = word.form == "base" and not before.plural and before.kind != "human"
    nominal = word.adjective or (word.noun and not word.sound and word.group not in _LIGHT)
    return bool(disagrees and nominal and after.noun and not after.adjective)


def _is_worked_on(noun: Word) -> bool:
    inert = noun.kind in ("thing", "water") or noun.noun.endswith("tool")
    return inert or not (noun.kind or noun.sound or noun.plural)


def _is_run_on(before: Word, word: Word, rest: Sequence[Word]) -> bool:
    """Whether two familiar clauses meet with nothing between: "wind howls traffic roars"."""
    agree = rest[-2].plural and rest[-1].form == "base" and bool(rest[-2].kind and rest[-1].group)
    return often_does(before, word) and (agree or often_does(rest[-2], rest[-1]))


def _cost_of_second_verb(run: Sequence[Word], at: int) -> float:
    """Once a clause has its verb, only a pair that is known to go together starts another."""
    word, before = run[at], run[at - 1]
    if word.form == "past" and at + 1 < len(run) and not run[at + 1].adjective:
        return 4 * (run[at + 1].form != "ing" and not before.plural)  # "a horse drawn cart"
    if word.form != "ing" and word.noun:
        if word.form == "base" and not (before.plural or word.sound) and at + 1 == len(run):
            return 5  # "at a horse race"
        likely = before.kind in ANIMATE or before.plural or word.group in VAGUE
        return 2 if likely or often_does(before, word) else 4
    return 2.5 * (not word.group and _is_material(before))  # "on metal siding"


@lru_cache(maxsize=1 << 15)
def find_verb(
    run: tuple[Word, ...],
    determiner: str,
    after: Word | None,
    inside: bool,
    outer_plural: bool | None,
) -> int:
    """The verb's place in a run of open-class words, or the run's length if it has none."""
    best, best_score = len(run), _CONVINCING
    for at in range(1, len(run)):
        score = _verb_score(run, at, determiner, after, outer_plural)
        if inside:
            plural = determiner == "the" and run[at].form == "s" and run[at - 1].kind not in ANIMATE
            score -= _cost_of_second_verb(run, at) + 1.5 * plural
        if score > best_score:
            best, best_score = at, score
            if score >= 3.5 and (run[at - 1].kind in ANIMATE or run[at - 1].plural or score > 5.5):
                break  # what follows is an object or another clause
    return best


def is_forced(words: tuple[Word, ...], at: int) -> bool:
    word, before = words[at], words[at - 1]
    doers = ("someone", "somebody", "person") if word.plural else ("people", "they")
    if before.text in doers and any(one.text in ("a", "an", "the") for one in words[at + 1 :][:1]):
        return at < 3 and " " not in word.text  # "people board a tram"
    if not word.plural:
        return before.text in ("people", "they") and word.noun in RIDDEN
    if " " in word.text or word.kind in ANIMATE:
        return False
    if at + 1 == len(words):
        closed = before.kind == "human"
    else:
        closed = words[at + 1].role in _AFTER_A_VERB and words[at + 1].text != "of"
    if before.text in ("it", "he", "she", "someone", "somebody"):
        return at == 1 or (closed and words[at - 2].role != "preposition")
    one = bool(before.kind or before.sound) and not (before.plural or before.adjective)
    phrase = not any(earlier.role or earlier.form in ("s", "ing") for earlier in words[1:at])
    return closed and one and phrase and words[0].text in ("a", "an")
