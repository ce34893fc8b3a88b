"""Decides whether an -ing word after a clause is a further verb of its subject, or a new sound."""

from workbench.prompts.grammar.coordination import INCIDENTAL
from workbench.prompts.grammar.mentions import Mention, last_tensed
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.grammar.segments import Segment
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import can_do, is_typical, kind_of
from workbench.prompts.vocabulary.habits import often_does
from workbench.prompts.vocabulary.lexicon import ANIMATE, CREATURES, SIGNALS, VAGUE, WEATHER, Word
from workbench.prompts.vocabulary.tables import CLASSES

DIRECTIONS = frozenset({"up", "down", "out", "off", "away", "around"})
DONE_ALONE = frozenset({"rinse", "brush", "wash", "stir", "scrub", "pour", "sweep", "drink"})
_CONTACT = frozenset({"on", "onto", "into", "against", "over", "off", "down", "across", "through"})
_STRUCK = frozenset({"clank", "clatter", "rattle", "bang", "thump", "knock", "tap", "click"})
_RESONANT = frozenset({"ring", "vibrate", "squeak", "rattle"})


def participle_goes_on(
    mentions: list[Mention], segment: Segment, verb: Word, rest: tuple[Word, ...]
) -> bool:
    previous = mentions[-1]
    earlier, subject = previous.predicates[-1], previous.subject
    has_object = opens_object(rest)
    if has_object and segment.connective == "while" and _is_chore(subject, verb, rest):
        return True
    if has_object and verb.verb in tables.TRANSITIVE and _is_progressive(mentions):
        worker = subject.head.kind in ("human", "machine") and is_plain_and(previous, segment)
        if worker and not often_does(rest[0], verb) and rest[0].kind in ("", "thing"):
            return True  # "is counting and wrapping coins"
    if not rest and not _is_progressive(mentions) and _is_beside(subject, earlier, verb):
        return False
    if has_object and (
        _describes_source(subject, verb, rest) or _is_listed(previous, segment, verb, rest)
    ):
        return False
    if subject.head.sound == "music" and verb.group not in (*VAGUE, "play"):
        return False  # music does nothing but play
    living = tables.GROUP_MAKER.get(verb.group) in ("human", "animal") or verb.group == "play"
    possible = not living or (subject.head.kind, verb.group) == ("bird", "speech")
    lifeless = subject.head.kind in ("thing", "water")
    chore = subject.head.kind == "human" and verb.verb in tables.TRANSITIVE and not rest
    joined = is_plain_and(previous, segment) or chore or (lifeless and segment.connective == "then")
    if possible and joined and _is_progressive(mentions):
        return True  # "are forming and popping"
    directed = bool(rest) and rest[0].text in DIRECTIONS
    if rest and rest[0].text == "through" and segment.connective == "," and earlier.finite:
        return True
    if directed and (segment.connective == "while" or verb.verb == "shut"):
        return True
    if verb.verb == "hum" and subject.head.kind == "human":
        return earlier.word.group in ("whistle", "sing") or _is_progressive(mentions)
    if subject.head.kind in ANIMATE and verb.verb in ("communicate", "converse"):
        return True
    parallel = (
        earlier.word.form == "ing"
        or has_object
        or not verb.sound
        or segment.link == "while"
        or (segment.link == "and" and verb.group == earlier.group)
        or segment.connective in ("before", "until")
        or (verb.group in ("walk", "move") and bool(rest))
        or (earlier.passive and segment.connective == "and" and verb.group in _RESONANT)
        or (segment.link == "and" and is_typical(subject, verb))
        or (earlier.passive and earlier.finite and subject.head.kind == "human")
        or (segment.connective == "," and _goes_with(subject, earlier, verb, rest))
        or (lifeless and bool(rest) and _says_where(segment, earlier, rest[0]))
    )
    return parallel and is_able(subject, verb, rest)


def takes_what_follows(mentions: list[Mention], segment: Segment, words: tuple[Word, ...]) -> bool:
    """Whether it describes no noun: "rolls on, displacing mud", "is sorting and moving chips"."""
    verb, after = words[:2]
    host = last_tensed(mentions)
    if host is None or after.role not in ("", "determiner") or after.kind in ANIMATE:
        return False
    if verb.verb in ("feature", "include", "mingle", "mix", "blend") or not after.noun + after.role:
        return False
    if any(word.form == "ing" or word.role in ("auxiliary", "heard") for word in words[1:]):
        return False
    if not after.role and (verb.sound or any(often_does(word, verb) for word in words[1:3])):
        return False
    if segment.connective == ",":
        return bool(after.role) or not verb.adjective
    earlier = host.predicates[-1]
    unfinished = earlier.word.form == "ing" and not earlier.parts and host is mentions[-1]
    worker = host.subject.head.kind in ("human", "machine") and verb.verb in tables.TRANSITIVE
    return unfinished and worker and is_plain_and(host, segment)


def opens_object(rest: tuple[Word, ...]) -> bool:
    if len(rest) > 1 and rest[0].text in ("up", "out", "off"):
        return rest[1].role == "determiner"
    return bool(rest) and rest[0].role in ("", "determiner", "pronoun")


def is_able(subject: NounPhrase, verb: Word, rest: tuple[Word, ...]) -> bool:
    touches = bool(rest) and rest[0].text in ("on", "against")
    acts_on = (
        opens_object(rest)
        or (len(rest) == 2 and rest[1].text == "it")
        or (touches and (verb.form != "ing" or rest[-1].role == "pronoun"))
    )
    acts_on = acts_on or (verb.verb in DONE_ALONE and bool(rest) and rest[0].text in DIRECTIONS)
    unknown = subject.head.text == "something" and tables.GROUP_MAKER.get(verb.group) == "animal"
    return unknown or can_do(subject, verb, acts_on)


def _says_where(segment: Segment, earlier: Predicate, after: Word) -> bool:
    """As in "coins fall, clinking on a tray"."""
    return segment.connective == "," and earlier.finite and after.text in _CONTACT


def _is_chore(subject: NounPhrase, verb: Word, rest: tuple[Word, ...]) -> bool:
    """As in "sings while running water", where water by itself would need a verb."""
    by_hand = verb.verb in tables.TRANSITIVE and rest[-1].kind in ("water", "thing")
    return by_hand and kind_of(subject) == "human"


def _is_beside(subject: NounPhrase, earlier: Predicate, verb: Word) -> bool:
    """Whether the rustling of "goats bleating and rustling" is a sound of no named source."""
    head = subject.head
    if earlier.word.form != "ing":
        return False
    if head.kind == "human":
        one = not subject.plural and head.noun not in ("crowd", "audience", "group")
        return one and earlier.group == "speech" and verb.verb in ("applaud", "snore")
    if head.kind == "thing" and earlier.group == "fry":
        return verb.group in _STRUCK or verb.group in ("scrape", "stir", "beep", "rustle")
    if head.noun in ("tire", "brake"):
        return verb.group in ("rev", "idle", "honk")
    if head.kind in CREATURES:
        return tables.GROUP_MAKER.get(earlier.group) == "animal" and verb.group in INCIDENTAL
    if head.sound in SIGNALS:
        return verb.group in CLASSES["of_no_signal"] or (
            head.sound != "ring" and verb.group in _STRUCK
        )
    if head.kind in ("engine", "vehicle"):
        return verb.group in ("rustle", "crinkle", "fry")
    return head.kind == "thing" and verb.group == "spray" and not often_does(head, verb)


def _goes_with(subject: NounPhrase, earlier: Predicate, verb: Word, rest: tuple[Word, ...]) -> bool:
    """Whether a participle after a comma says how: "backs up, beeping", "waits, sighing softly"."""
    maker = tables.GROUP_MAKER.get(verb.group)
    if earlier.finite and (subject.head.kind, maker) == ("thing", "other"):
        return earlier.word.group in ("handle", "move", "water")  # "is dropped, bouncing"
    how = earlier.word.group in ("move", "run", "walk") or any(w.role == "adverb" for w in rest[:1])
    return how and often_does(subject.head, verb)


def _is_listed(previous: Mention, segment: Segment, verb: Word, rest: tuple[Word, ...]) -> bool:
    """Whether "rustling leaves" is one more item of a list, and not a thing done to leaves."""
    if len(rest) > 1 or not often_does(rest[0], verb):
        return False
    earlier = previous.predicates[-1]
    last = earlier.parts[-1].noun if earlier.parts else None
    after_its_like = last is not None and len(last.words) > 1 and last.words[0].form == "ing"
    return after_its_like or (segment.connective == "," and not earlier.object)


def is_plain_and(previous: Mention, segment: Segment) -> bool:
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


def _describes_source(subject: NounPhrase, verb: Word, rest: tuple[Word, ...]) -> bool:
    """Whether "splashing water" is a sound of its own, and not what the subject does to water."""
    if rest[0].sound in WEATHER and subject.head.sound != rest[0].sound:
        return True
    if rest[0].noun in ("footstep", "footfall"):
        return verb.group not in VAGUE
    if rest[0].role or not rest[0].kind:
        return False
    if kind_of(subject) == "human" and verb.group != "emit":
        unaided = verb.verb in CLASSES["unaided"] or verb.verb not in tables.TRANSITIVE
        return rest[0].kind in CREATURES or (rest[0].kind == "water" and unaided)
    if verb.verb in ("shift", "imitate", "mimic") or verb.group in CLASSES["works_on"]:
        return False
    machined = (subject.head.kind, rest[0].kind) == ("machine", "thing")
    if machined and verb.verb in tables.TRANSITIVE:
        return verb.group not in ("rub", "stir", "sew", "hammer", "tear", "suck", *VAGUE)
    return len(rest) == 1 or rest[-1].text.endswith("ground") or rest[0].kind in ANIMATE
