"""Decides whether a verb after a connective belongs to the subject before it."""

from workbench.prompts import tables
from workbench.prompts.agents import can_do, is_typical, kind_of
from workbench.prompts.clauses import SAME_PARTICIPLE, opens_with_verb
from workbench.prompts.lexicon import ANIMATE, VAGUE, Word
from workbench.prompts.mentions import Mention
from workbench.prompts.phrases import NounPhrase
from workbench.prompts.segments import Segment


def goes_on(mentions: list[Mention], segment: Segment, words: tuple[Word, ...]) -> bool:
    """Whether the segment is a further predicate of the subject before it."""
    verb = opens_with_verb(words)
    if verb is None or not mentions:
        return False
    if segment.link == "relative" or words[0].role == "auxiliary":
        return True
    previous = mentions[-1]
    if segment.link == "with" or segment.connective.endswith(" by"):
        return False
    describes = len(words) > 1 and not words[1].role and words[0].form == "past"
    if describes and all(p.word.form != "past" for p in previous.predicates):
        return False  # "and spoken words"
    if _is_further_noun(previous, verb, words):
        return False
    if _is_surely_verb(previous, verb, words):
        return True
    listed = verb.sound or verb.noun in tables.SOURCE_KIND
    if not verb.noun or (not listed and verb.form != "ing"):
        return True
    if not previous.predicates:
        # "a man, talking"
        alone = previous.open_ended and segment.connective == "," and len(mentions) == 1
        kind = kind_of(previous.subject)
        typical = (kind, verb.group) in (
            ("human", "speech"),
            ("engine", "rev"),
            ("engine", "idle"),
        )
        if previous.stated and verb.form == "s" and not verb.kind and not previous.subject.plural:
            return bool(kind) and can_do(previous.subject, verb, False)
        if verb.form != "ing" or not kind or not can_do(previous.subject, verb, False):
            return False
        typical = typical or is_typical(previous.subject, verb)
        typical = typical or (
            previous.stated
            and not previous.parts
            and kind in ("machine", "thing")
            and segment.connective == "and"
        )
        typical = typical or (previous.stated and verb.group == "play" and len(words) > 1)
        return (alone or previous.stated) and (typical or verb.group in VAGUE)
    rest = words[words.index(verb) + 1 :]
    has_object = bool(rest) and rest[0].role in ("", "determiner", "pronoun")
    if len(rest) > 1 and rest[0].text in ("up", "out", "off"):
        has_object = rest[1].role == "determiner"
    earlier = previous.predicates[-1]
    subject = previous.subject
    if verb.form == "ing":
        adjunct = segment.link == "while" or segment.connective in ("before", "until")
        adjunct = adjunct or (
            verb.group in ("walk", "move")
            and bool(rest)
            and not (has_object and verb.group == "move")
        )
        if has_object and _describes_source(subject, verb, rest):
            return False
        adjunct = adjunct or (
            earlier.passive
            and segment.connective == "and"
            and verb.group in ("ring", "vibrate", "squeak", "rattle")
        )
        touches = bool(rest) and rest[0].text in ("together", "against each other")
        adjunct = adjunct or (touches and subject.head.kind == "thing")
        adjunct = adjunct or (is_typical(subject, verb) and segment.link == "and")
        parallel = earlier.word.form == "ing" or adjunct or has_object or not verb.sound
    elif verb.form == "past" or (earlier.passive and verb.text in SAME_PARTICIPLE):
        parallel = True
    else:
        agrees = (verb.form == "base") == subject.plural or verb.form == earlier.word.form
        finite = earlier.word.form != "ing" or not subject.plural
        parallel = (
            agrees
            and (finite or has_object)
            and (has_object or verb.noun not in tables.SOURCE_KIND or verb.verb in ("fly", "tap"))
        )
        if verb.form == "s" and not subject.plural and subject.head.kind not in ("", "human"):
            modified = bool(rest) and rest[0].text.endswith("ly") and rest[0].role == "adverb"
            parallel = parallel or not verb.kind or modified or is_typical(subject, verb)
    acts_on = (
        has_object
        or (len(rest) == 2 and rest[1].text == "it")
        or (
            bool(rest)
            and rest[0].text in ("on", "against")
            and (verb.form != "ing" or rest[-1].role == "pronoun")
        )
    )
    return parallel and can_do(subject, verb, acts_on)


def _is_surely_verb(previous: Mention, verb: Word, words: tuple[Word, ...]) -> bool:
    """As in "a wasp hums and flies off" and "a rifle clicks and fires"."""
    head = previous.subject.head
    if verb.form == "base" and head.kind == "human" and previous.subject.plural:
        alone = words[0] is verb and (len(words) == 1 or words[1].role == "adverb")
        own = tables.GROUP_MAKER.get(verb.group) == "human" and not verb.kind
        return alone and own and bool(previous.predicates)  # "guests talking and then laugh"
    if verb.text == "fires":
        return head.sound == "shot"
    if verb.text != "flies" or head.kind not in ("bird", "insect", "vehicle", "engine"):
        return False
    return len(words) > 1 and words[1].role in ("adverb", "preposition")


def _is_further_noun(previous: Mention, verb: Word, words: tuple[Word, ...]) -> bool:
    """Whether "sand" in "a boy walks on gravel and sand" only looks like a verb."""
    if verb is not words[0] or verb.form != "base" or not verb.noun or not previous.predicates:
        return False
    parts = previous.predicates[-1].parts
    if not parts or parts[-1].noun is None or parts[-1].role == "purpose":
        return False
    if len(words) > 1 and (words[1].role == "determiner" or words[1].text in ("off", "up", "away")):
        return False
    return verb.noun in tables.MASS or not (previous.subject.plural or verb.sound)


def _describes_source(subject: NounPhrase, verb: Word, rest: tuple[Word, ...]) -> bool:
    """Whether "splashing water" is a sound of its own, and not what the subject does to water."""
    if rest[0].role or not rest[0].kind:
        return False
    if kind_of(subject) == "human":
        unaided = (
            verb.verb in ("run", "rush", "drain", "boil", "drip", "gush")
            or verb.verb not in tables.TRANSITIVE
        )
        return rest[0].kind in ("animal", "bird", "insect") or (rest[0].kind == "water" and unaided)
    if verb.verb == "shift" or verb.group in (
        "eat",
        "drink",
        "hit",
        "spray",
        "cut",
        "saw",
        "drill",
        "grind",
        "emit",
    ):
        return False
    if (
        subject.head.kind == "machine"
        and rest[0].kind == "thing"
        and verb.verb in tables.TRANSITIVE
    ):
        return verb.group not in ("rub", "stir", "sew", "hammer", "tear", "suck", "run")
    if kind_of(subject) == "wind" and rest[0].kind == "thing":
        return False
    return len(rest) == 1 or rest[-1].text.endswith("ground") or rest[0].kind in ANIMATE


def shares_object(mentions: list[Mention], segment: Segment, following: Segment | None) -> bool:
    """Whether it is the "opening" of "a boy finds a box, opening and shutting it"."""
    if len(segment.tokens) > 1 or following is None or following.connective != "and":
        return False
    word, rest = segment.tokens[0].word, [token.word for token in following.tokens[:2]]
    if word.form != "ing" or word.verb not in tables.TRANSITIVE or segment.link != "and":
        return False
    acts = len(rest) == 2 and rest[0].form == "ing" and rest[1].role in ("pronoun", "determiner")
    return acts and bool(mentions) and kind_of(mentions[-1].subject) == "human"


def opens_list(words: tuple[Word, ...], following: Segment | None) -> bool:
    """Whether a gerund is the first subject of "humming and vibration are present"."""
    if len(words) > 1 or words[0].form != "ing" or following is None or following.link != "and":
        return False
    rest = [token.word for token in following.tokens]
    plural = any(word.text == "occur" or word.text.startswith("are ") for word in rest)
    return plural and following.connective == "and" and not any(word.plural for word in rest)
