"""Decides whether a verb after a connective belongs to the subject before it."""

from workbench.prompts.grammar.antecedents import OF_ENGINES, is_aside, names_result
from workbench.prompts.grammar.clauses import opens_with_verb
from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.nouns import is_only_object
from workbench.prompts.grammar.participles import (
    DIRECTIONS,
    DONE_ALONE,
    is_able,
    is_plain_and,
    opens_object,
    participle_goes_on,
    takes_what_follows,
)
from workbench.prompts.grammar.predicates import SAME_PARTICIPLE
from workbench.prompts.grammar.segments import Segment
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import can_do, is_typical, kind_of
from workbench.prompts.vocabulary.habits import is_foreign_cry, often_does
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE, WEATHER, Word

_ALSO_ADJECTIVES = frozenset({"open", "close", "closed", "shut"})
_ONTO = frozenset({"to", "onto", "into", "against", "across"})
_BY_ANYONE = _ONTO | {"like", "through", "at"}
_UNCOUNTED = tables.MASS | tables.MEASURES
_LEAVING = frozenset({"off", "up", "away", "by", "past"})


def goes_on(mentions: list[Mention], segment: Segment, words: tuple[Word, ...]) -> bool:
    """Whether the segment is a further predicate of the subject before it."""
    if words[0].role == "heard" and words[1:] and words[1].form == "ing":
        return bool(mentions[-1].predicates)  # "and then is heard laughing"
    if segment.connective in ("that", "which", "who") and _is_tensed(words):
        return True  # even in "a fan that rattles is spinning"
    if words[0].text in _ALSO_ADJECTIVES and _awaits_object(mentions[-1], words[0]):
        return True
    if len(words) > 1 and words[1].text == "from" and _says_whence(mentions, words[0]):
        return segment.link == "and"
    if len(words) > 2 and segment.link == "and" and _ends_list(mentions[-1], words):
        return True
    if len(words) > 1 and words[0].form == "ing" and takes_what_follows(mentions, segment, words):
        return True
    verb = opens_with_verb(words)
    if verb is None:
        return False
    if segment.link == "relative" or words[0].role == "auxiliary":
        return True
    previous = mentions[-1]
    if segment.link == "with" or segment.connective.endswith(" by"):
        return False
    if verb.noun and is_foreign_cry(previous.subject.head, verb) and not previous.co_subjects:
        return False
    describes = len(words) > 1 and not words[1].role and words[0].form == "past"
    if len(words) == 3 and words[0].form == "past" and words[1].text in ("up", "out"):
        describes = not words[2].role and bool(words[2].noun)  # "and dried up twigs"
    if describes and all(p.word.form != "past" for p in previous.predicates):
        return False  # "and spoken words"
    rest = words[words.index(verb) + 1 :]
    shuts = bool(rest) and rest[0].text in ("shut", "closed") and not verb.kind
    if verb.form == "s" and verb.kind not in ANIMATE and (shuts or is_only_object(rest, 0)):
        return True
    if _is_further_noun(previous, verb, words):
        return False
    if (previous.predicates or previous.stated) and _can_only_be_verb(previous, verb, rest):
        return True
    listed = verb.sound or verb.noun in tables.SOURCE_KIND
    if not verb.noun or (not listed and verb.form != "ing"):
        return True
    past_list = bool(previous.predicates) or segment.link == "then"
    if verb.form == "s" and past_list and _is_hosts_verb(mentions, verb, rest):
        return True
    if not previous.predicates:
        named = verb.form == "ing" and bool(rest) and often_does(rest[0], verb)  # "running water"
        return not named and _is_first_verb(mentions, segment, verb, len(words) > 1)
    if verb.form == "ing":
        return participle_goes_on(mentions, segment, verb, rest)
    driven = verb.form == "s" and verb.verb in OF_ENGINES
    if driven and any(one.subject.head.kind in POWERED and one.predicates for one in mentions):
        return True
    return _is_surely_verb(previous, verb, rest) or _tense_goes_on(previous, verb, rest)


def _can_only_be_verb(previous: Mention, verb: Word, rest: tuple[Word, ...]) -> bool:
    """Whether it agrees with the subject, and either its sense or its complement is a verb's."""
    subject = previous.subject
    wet = kind_of(subject) in ("water", "rain") and verb.group == "water"
    if wet and rest and rest[0].text in (*_ONTO, "toward", "towards", "down", "out of"):
        return True  # "and streams towards a drain"
    if verb.form != ("base" if subject.plural else "s"):
        return False
    if len(rest) > 1 and rest[0].text == "in" and rest[1].noun in tables.MEASURES:
        return True  # "then drop in pitch"
    if not previous.stated and not previous.predicates[-1].finite:
        return False
    lone = len(rest) == 1 and verb.kind not in ANIMATE  # "then fires up"
    if rest and rest[0].text in DIRECTIONS and (lone or not verb.kind) and not subject.is_sound:
        return subject.head.kind != "human" or verb.verb in tables.TRANSITIVE
    if verb.verb in tables.CLASSES["rather_verbs"] or (
        len(rest) == 1 and rest[0].noun in tables.MASS
    ):
        return verb.form == "s" or not verb.kind or not rest
    if verb.verb not in tables.CLASSES["figurative"] or verb.group == "cry":
        return False
    if kind_of(subject) in ("wind", "water") or subject.head.kind in POWERED:
        return True
    sounded = any(one.word.sound and one.word.group != "door" for one in previous.predicates)
    afar = any(word.text.endswith(("ground", "distance")) for word in rest)
    return sounded and not (afar or subject.is_sound or subject.head.kind in ANIMATE)


def _says_whence(mentions: list[Mention], verb: Word) -> bool:
    """As in "water gurgling and dripping from a pipe", where the pipe is no new source."""
    previous = mentions[-1]
    alike = any(one.word.form == verb.form for one in previous.predicates[-1:])
    return alike and is_typical(previous.subject, verb)


def _ends_list(previous: Mention, words: tuple[Word, ...]) -> bool:
    """Whether a new clause runs on after it: "girls singing and laughing music playing"."""
    verb, source, deed = words[:3]
    if not (verb.form == deed.form == "ing" and verb.sound and source.form != "ing"):
        return False
    if not any(one.word.form == "ing" for one in previous.predicates[-1:]):
        return False
    own = often_does(previous.subject.head, verb) and not often_does(source, verb)
    return own and often_does(source, deed)


def _awaits_object(previous: Mention, verb: Word) -> bool:
    """As "open" does in "pupils open and close lockers"."""
    alike = (one.word.form == verb.form and not one.parts for one in previous.predicates[-1:])
    return any(alike) and previous.predicates[-1].word.group == "door"


def _is_tensed(words: tuple[Word, ...]) -> bool:
    first = words[0]
    return first.form == "s" and (len(words) == 1 or (bool(first.group) and not first.kind))


def _is_hosts_verb(mentions: list[Mention], verb: Word, rest: tuple[Word, ...]) -> bool:
    """As in "a boy runs with keys jingling and then coughs", which passes over the keys."""
    if len(mentions) < 2 or not is_aside(mentions[-1]) or verb.kind:
        return False
    host = mentions[-2]
    finite = any(one.finite for one in host.predicates) and not host.subject.plural
    return finite and often_does(host.subject.head, verb) and is_able(host.subject, verb, rest)


def _is_first_verb(mentions: list[Mention], segment: Segment, verb: Word, longer: bool) -> bool:
    """For a subject that has had no verb, or only "is": "a man, talking"."""
    previous = mentions[-1]
    subject, kind = previous.subject, kind_of(previous.subject)
    if not kind or not can_do(subject, verb, False):
        return False
    if previous.stated and verb.form == "s" and not verb.kind and not subject.plural:
        return True
    inserted = segment.connective in (",", "after", "while", "before")
    alone = previous.open_ended and inserted and len(mentions) == 1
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


def _tense_goes_on(previous: Mention, verb: Word, rest: tuple[Word, ...]) -> bool:
    earlier, subject = previous.predicates[-1], previous.subject
    past = earlier.passive or earlier.word.form == "past"
    if verb.form == "past" or (past and verb.text in SAME_PARTICIPLE):
        return is_able(subject, verb, rest)
    has_object = opens_object(rest)
    agrees = (verb.form == "base") == subject.plural or verb.form == earlier.word.form
    finite = earlier.word.form != "ing" or not subject.plural
    no_source = verb.noun not in tables.SOURCE_KIND or verb.verb in ("fly", "tap")
    parallel = agrees and (has_object or (finite and no_source))
    if verb.form == "s" and not subject.plural and subject.head.kind not in ("", "human"):
        parallel = parallel or not verb.kind or is_typical(subject, verb)
    return parallel and is_able(subject, verb, rest)


def _is_surely_verb(previous: Mention, verb: Word, rest: tuple[Word, ...]) -> bool:
    """Whether grammar leaves no other reading, however odd the deed is for its subject."""
    subject, earlier = previous.subject, previous.predicates[-1]
    after = rest[0] if rest else None
    if after and after.role in ("determiner", "pronoun") and verb.verb in tables.TRANSITIVE:
        return verb.form != "past" and len(rest) < 4  # "and taps a jar"
    if after and len(rest) == 1 and after.text in ("off", "away", "by") and not verb.kind:
        return verb.form != "ing"  # "and speed by", "then cut off"
    if verb.form == "base" and subject.plural:
        # As a noun, it would need an article.
        worked = earlier.word.form == "base" and subject.head.kind == "human"  # "hammer and drill"
        countable = verb.noun not in tables.MASS and (verb.kind != "machine" or worked)
        typical = earlier.finite or tables.GROUP_MAKER.get(verb.group) == subject.head.kind
        typical = typical or (bool(rest) and often_does(subject.head, verb))
        return countable and typical and not opens_object(rest) and bool(subject.head.kind)
    if verb.form != "s" or subject.plural or (subject.is_sound and kind_of(subject) != "rain"):
        return False
    if verb.text == "fires":
        return any(noun and noun.head.sound == "shot" for noun in (subject, earlier.object))
    if verb.text == "flies" and subject.head.kind in ("bird", "insect", "vehicle", "engine"):
        return after is not None and after.role in ("adverb", "preposition")
    if not earlier.finite or (opens_object(rest) and rest[0].text not in _ALSO_ADJECTIVES):
        return False
    human, maker = subject.head.kind == "human", tables.GROUP_MAKER.get(verb.group)
    if verb.kind and (verb.kind != "thing" or not (rest or earlier.parts)):
        return often_does(subject.head, verb)  # "hammers and drills", "flaps and crows"
    if after and not after.text.endswith(("ground", "distance", "nearby")):
        by_hand = verb.verb in tables.TRANSITIVE or after.text in _BY_ANYONE or maker == "human"
        return not human or by_hand or (verb.group == "water" and earlier.group != "speech")
    if human:
        chore = verb.verb in DONE_ALONE and bool(earlier.parts)
        return chore or (maker == "animal" and earlier.word.form == "s")
    if subject.head.kind in ANIMATE:
        return (subject.head.kind, maker) == ("animal", "human")
    return not verb.kind and maker not in ("human", "animal")


def _is_further_noun(previous: Mention, verb: Word, words: tuple[Word, ...]) -> bool:
    """Whether "sand" in "walks on gravel and sand", or "pops" in "making taps and pops", is one."""
    nominal = verb.form == "base" or (verb.form == "s" and verb.kind == "thing")
    made = not words[1:] and any(names_result(p) and not p.finite for p in previous.predicates)
    nominal = nominal or (made and verb.sound != "" and kind_of(previous.subject) == "human")
    if verb is not words[0] or not nominal or not verb.noun or not previous.predicates:
        return False
    if len(words) == 1 and verb.sound in WEATHER and previous.subject.head.kind:
        return True  # "gulls cry and wind"
    parts = previous.predicates[-1].parts
    if not parts or parts[-1].noun is None or parts[-1].role == "purpose":
        return False
    if len(words) > 1 and (words[1].role in ("determiner", "pronoun") or words[1].text in _LEAVING):
        return False
    if verb.form == "s":  # "on twigs and leaves"
        last = parts[-1].noun
        own = last.determiner == "its" or verb.verb in ("drop", "brake")
        return (last.plural or last.head.noun in tables.MASS) and not own
    if words[1:] and previous.subject.plural and verb.verb in tables.CLASSES["rather_verbs"]:
        return verb.noun in ("steam", "smoke", "wind")
    return verb.noun in _UNCOUNTED or not (previous.subject.plural or verb.sound)


def shares_object(mentions: list[Mention], segment: Segment, following: Segment | None) -> bool:
    """Whether it is the "opening" of "a boy finds a box, opening and shutting it"."""
    if len(segment.tokens) > 1 or following is None or following.connective != "and":
        return False
    word, rest = segment.tokens[0].word, [token.word for token in following.tokens[:2]]
    if word.form != "ing" or word.verb not in tables.TRANSITIVE or segment.link != "and":
        return False
    acts = len(rest) == 2 and rest[0].form == "ing" and rest[1].role in ("pronoun", "determiner")
    return acts and kind_of(mentions[-1].subject) == "human"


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
    return not any(word.text == "is" for word in rest) or not is_plain_and(previous, segment)
