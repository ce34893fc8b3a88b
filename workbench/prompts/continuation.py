"""Decides whether a verb after a connective belongs to the subject before it."""

from workbench.prompts import tables
from workbench.prompts.agents import can_do, is_typical, kind_of
from workbench.prompts.antecedents import OF_ENGINES, is_aside
from workbench.prompts.clauses import opens_with_verb
from workbench.prompts.habits import often_does
from workbench.prompts.lexicon import ANIMATE, POWERED, VAGUE, Word
from workbench.prompts.mentions import Mention
from workbench.prompts.phrases import NounPhrase, Predicate
from workbench.prompts.predicates import SAME_PARTICIPLE
from workbench.prompts.segments import Segment

_PARTICLES = frozenset({"up", "down", "out", "off", "away", "around"})
_WEATHER = frozenset({"wind", "rain", "thunder"})
_RESONANT = frozenset({"ring", "vibrate", "squeak", "rattle"})


def goes_on(mentions: list[Mention], segment: Segment, words: tuple[Word, ...]) -> bool:
    """Whether the segment is a further predicate of the subject before it."""
    if mentions and words[0].role == "heard" and words[1:] and words[1].form == "ing":
        return bool(mentions[-1].predicates)  # "and then is heard laughing"
    if mentions and segment.connective in ("that", "which", "who") and _is_tensed(words[0]):
        return True  # even in "a fan that rattles is spinning"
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
    rest = words[words.index(verb) + 1 :]
    if _is_further_noun(previous, verb, words) or _has_own_verb(verb, rest):
        return False
    listed = verb.sound or verb.noun in tables.SOURCE_KIND
    if not verb.noun or (not listed and verb.form != "ing"):
        return True
    past_list = bool(previous.predicates) or segment.link == "then"
    if verb.form == "s" and past_list and _is_hosts_verb(mentions, verb, rest):
        return True
    if not previous.predicates:
        named = verb.form == "ing" and bool(rest) and often_does(rest[0], verb)  # "running water"
        return not named and _is_first_verb(mentions, segment, verb, len(words) > 1)
    if _starts_clause(rest) or (verb.form == "ing" and _is_unlikely_doer(verb, rest)):
        rest = ()  # "doves flapping and cooing man talking"
    if verb.form == "ing":
        return _participle_goes_on(mentions, segment, verb, rest)
    driven = verb.form == "s" and verb.verb in OF_ENGINES
    if driven and any(one.subject.head.kind in POWERED and one.predicates for one in mentions):
        return True
    return _is_surely_verb(previous, verb, rest) or _tense_goes_on(previous, verb, rest)


def _is_tensed(word: Word) -> bool:
    return word.form == "s" and bool(word.group) and not word.kind


def _is_hosts_verb(mentions: list[Mention], verb: Word, rest: tuple[Word, ...]) -> bool:
    """As in "a boy runs with keys jingling and then coughs", which passes over the keys."""
    if len(mentions) < 2 or not is_aside(mentions[-1]) or verb.kind:
        return False
    host = mentions[-2]
    finite = any(one.finite for one in host.predicates) and not host.subject.plural
    return finite and often_does(host.subject.head, verb) and _is_able(host.subject, verb, rest)


def _has_own_verb(verb: Word, rest: tuple[Word, ...]) -> bool:
    """Whether a gerund is a subject, as in "typing on a laptop occurs"."""
    return verb.form == "ing" and any(w.verb in ("occur", "happen") for w in rest)


def _starts_clause(words: tuple[Word, ...]) -> bool:
    return len(words) > 1 and words[0].kind in ANIMATE and words[1].form == "ing"


def _is_unlikely_doer(verb: Word, rest: tuple[Word, ...]) -> bool:
    """Whether the boy of "and oinking boy" is neither its doer nor its object."""
    cries = tables.GROUP_MAKER.get(verb.group) == "animal"
    return cries and len(rest) == 1 and rest[0].kind == "human"


def _is_first_verb(mentions: list[Mention], segment: Segment, verb: Word, longer: bool) -> bool:
    """For a subject that has had no verb, or only "is": "a man, talking"."""
    previous = mentions[-1]
    subject, kind = previous.subject, kind_of(previous.subject)
    if not kind or not can_do(subject, verb, False):
        return False
    if previous.stated and verb.form == "s" and not verb.kind and not subject.plural:
        return True
    alone = previous.open_ended and segment.connective == "," and len(mentions) == 1
    known = subject.determiner == "the" or subject.head.kind == "human"
    if alone and subject.determiner and (longer or known):
        agrees = verb.form == "ing" or (verb.form == "s") != subject.plural
        if agrees and often_does(subject.head, verb):
            return True  # "a man, walking on gravel, whistles"
    if verb.form != "ing" or not (alone or previous.stated):
        return False
    if (kind, verb.group) == ("human", "speech") or is_typical(subject, verb):
        return True
    worked = kind in ("machine", "thing") and segment.connective == "and" and not previous.parts
    return verb.group in VAGUE or (
        previous.stated and (worked or (verb.group == "play" and longer))
    )


def _has_object(rest: tuple[Word, ...]) -> bool:
    if len(rest) > 1 and rest[0].text in ("up", "out", "off"):
        return rest[1].role == "determiner"
    return bool(rest) and rest[0].role in ("", "determiner", "pronoun")


def _is_able(subject: NounPhrase, verb: Word, rest: tuple[Word, ...]) -> bool:
    touches = bool(rest) and rest[0].text in ("on", "against")
    acts_on = (
        _has_object(rest)
        or (len(rest) == 2 and rest[1].text == "it")
        or (touches and (verb.form != "ing" or rest[-1].role == "pronoun"))
    )
    unknown = subject.head.text == "something" and tables.GROUP_MAKER.get(verb.group) == "animal"
    return unknown or can_do(subject, verb, acts_on)


def _participle_goes_on(
    mentions: list[Mention], segment: Segment, verb: Word, rest: tuple[Word, ...]
) -> bool:
    previous = mentions[-1]
    earlier, subject = previous.predicates[-1], previous.subject
    has_object = _has_object(rest)
    if has_object and (
        _describes_source(subject, verb, rest) or _is_listed(previous, segment, verb, rest)
    ):
        return False
    if subject.head.sound == "music" and verb.group not in (*VAGUE, "play"):
        return False  # music does nothing but play
    living = tables.GROUP_MAKER.get(verb.group) in ("human", "animal") or verb.group == "play"
    possible = not living or (subject.head.kind, verb.group) == ("bird", "speech")
    if possible and _is_plain_and(previous, segment) and _is_progressive(mentions):
        return True  # "are forming and popping"
    if (
        rest
        and rest[0].text in _PARTICLES
        and (segment.connective == "while" or verb.verb == "shut")
    ):
        return True
    if verb.verb == "hum" and subject.head.kind == "human":
        return earlier.word.group in ("whistle", "sing") or _is_progressive(mentions)
    if subject.head.kind == "bird" and verb.verb in ("communicate", "converse"):
        return True
    parallel = (
        earlier.word.form == "ing"
        or has_object
        or not verb.sound
        or segment.link == "while"
        or segment.connective in ("before", "until")
        or (verb.group in ("walk", "move") and bool(rest))
        or (earlier.passive and segment.connective == "and" and verb.group in _RESONANT)
        or (segment.link == "and" and is_typical(subject, verb))
        or (
            segment.connective == ","
            and _goes_with(earlier, rest)
            and often_does(subject.head, verb)
        )
        or (
            subject.head.kind == "thing"
            and bool(rest)
            and rest[0].text in ("together", "against each other")
        )
    )
    return parallel and _is_able(subject, verb, rest)


def _goes_with(earlier: Predicate, rest: tuple[Word, ...]) -> bool:
    """Whether a participle after a comma says how: "backs up, beeping", "waits, sighing softly"."""
    return earlier.word.group in ("move", "run", "walk") or any(
        w.text.endswith("ly") for w in rest[:1]
    )


def _is_listed(previous: Mention, segment: Segment, verb: Word, rest: tuple[Word, ...]) -> bool:
    """Whether "rustling leaves" is one more item of a list, and not a thing done to leaves."""
    if len(rest) > 1 or not often_does(rest[0], verb):
        return False
    earlier = previous.predicates[-1]
    last = earlier.parts[-1].noun if earlier.parts else None
    after_its_like = last is not None and len(last.words) > 1 and last.words[0].form == "ing"
    return after_its_like or (segment.connective == "," and not earlier.object)


def _is_plain_and(previous: Mention, segment: Segment) -> bool:
    """Whether "and" alone leads to the segment. With a comma, it more often opens a clause."""
    gap = segment.tokens[0].start - previous.spans[-1][1]
    return segment.connective == "and" and gap <= len(" and ")


def _is_progressive(mentions: list[Mention]) -> bool:
    """Whether the last verbs all hang on one "is" or "are"."""
    for mention in reversed(mentions):
        if not mention.predicates or mention.predicates[-1].word.form != "ing":
            return False
        if not mention.shares_subject:
            return mention.predicates[0].finite
    return False


def _tense_goes_on(previous: Mention, verb: Word, rest: tuple[Word, ...]) -> bool:
    earlier, subject = previous.predicates[-1], previous.subject
    past = earlier.passive or earlier.word.form == "past"
    if verb.form == "past" or (past and verb.text in SAME_PARTICIPLE):
        return _is_able(subject, verb, rest)
    has_object = _has_object(rest)
    agrees = (verb.form == "base") == subject.plural or verb.form == earlier.word.form
    finite = earlier.word.form != "ing" or not subject.plural
    no_source = verb.noun not in tables.SOURCE_KIND or verb.verb in ("fly", "tap")
    parallel = agrees and (has_object or (finite and no_source))
    if verb.form == "s" and not subject.plural and subject.head.kind not in ("", "human"):
        parallel = parallel or not verb.kind or is_typical(subject, verb)
    return parallel and _is_able(subject, verb, rest)


def _is_surely_verb(previous: Mention, verb: Word, rest: tuple[Word, ...]) -> bool:
    """Whether grammar leaves no other reading, however odd the deed is for its subject."""
    subject, earlier = previous.subject, previous.predicates[-1]
    after = rest[0] if rest else None
    if after and after.role in ("determiner", "pronoun") and verb.verb in tables.TRANSITIVE:
        return verb.form != "past" and len(rest) < 4  # "and taps a jar"
    if verb.form == "base" and subject.plural:
        # As a noun, it would need an article.
        countable = verb.noun not in tables.MASS and verb.kind != "machine"
        typical = earlier.finite or tables.GROUP_MAKER.get(verb.group) == subject.head.kind
        return countable and typical and not _has_object(rest) and bool(subject.head.kind)
    if verb.form != "s" or subject.plural or subject.is_sound:
        return False
    if verb.text == "fires":
        return any(noun and noun.head.sound == "shot" for noun in (subject, earlier.object))
    if verb.text == "flies" and subject.head.kind in ("bird", "insect", "vehicle", "engine"):
        return after is not None and after.role in ("adverb", "preposition")
    if not earlier.finite:
        return False
    if after and (after.text in _PARTICLES or after.text in ("like", "through", "over")):
        by_hand = verb.verb in tables.TRANSITIVE or after.text == "like"
        return by_hand or subject.head.kind != "human"
    if after and after.role == "adverb" and after.text.endswith(("ly", "times")):
        return subject.head.kind != "human" or verb.verb in tables.TRANSITIVE
    if verb.kind and not rest and earlier.word.form == "s" and not earlier.parts:
        return verb.verb == "brake" or often_does(subject.head, verb)  # "hammers and drills"
    maker = tables.GROUP_MAKER.get(verb.group)
    mimics = subject.head.kind == "human" and maker == "animal" and earlier.word.form == "s"
    return not rest and (mimics or (subject.head.kind == "animal" and maker == "human"))


def _is_further_noun(previous: Mention, verb: Word, words: tuple[Word, ...]) -> bool:
    """Whether "sand" in "a boy walks on gravel and sand" only looks like a verb."""
    if verb is not words[0] or verb.form != "base" or not verb.noun or not previous.predicates:
        return False
    if len(words) == 1 and verb.sound in _WEATHER and previous.subject.head.kind:
        return True  # "gulls cry and wind"
    parts = previous.predicates[-1].parts
    if not parts or parts[-1].noun is None or parts[-1].role == "purpose":
        return False
    if len(words) > 1 and (words[1].role == "determiner" or words[1].text in ("off", "up", "away")):
        return False
    return verb.noun in tables.MASS or not (previous.subject.plural or verb.sound)


def _describes_source(subject: NounPhrase, verb: Word, rest: tuple[Word, ...]) -> bool:
    """Whether "splashing water" is a sound of its own, and not what the subject does to water."""
    if rest[0].sound in _WEATHER and subject.head.sound not in _WEATHER:
        return True
    if rest[0].role or not rest[0].kind:
        return False
    if kind_of(subject) == "human" and verb.group != "emit":
        unaided = (
            verb.verb in ("run", "rush", "drain", "boil", "drip", "gush")
            or verb.verb not in tables.TRANSITIVE
        )
        return rest[0].kind in ("animal", "bird", "insect") or (rest[0].kind == "water" and unaided)
    if verb.verb in ("shift", "imitate", "mimic") or verb.group in (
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
        return verb.group not in ("rub", "stir", "sew", "hammer", "tear", "suck", "run", "handle")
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


def opens_list(previous: Mention, segment: Segment, following: Segment | None) -> bool:
    """Whether a gerund is the first subject of "humming and vibration are present"."""
    if len(segment.tokens) > 1 or segment.tokens[0].word.form != "ing":
        return False
    if following is None or following.connective != "and":
        return False
    rest = [token.word for token in following.tokens]
    if not any(
        word.text in ("occur", "occurring") or word.text.startswith("are ") for word in rest
    ):
        return False
    if any(word.plural for word in rest):  # it needs no second subject
        return rest[0].form == "ing" and not _is_plain_and(previous, segment)
    return not any(word.text == "is" for word in rest) or not _is_plain_and(previous, segment)
