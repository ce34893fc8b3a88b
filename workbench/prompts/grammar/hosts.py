"""Decides whose verb it is in "a van with a loud engine passes" and "guests at a ball talk"."""

from workbench.prompts.grammar.coordination import DISTINCT
from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.nouns import Words, is_source
from workbench.prompts.grammar.phrases import Clause, NounPhrase, Predicate
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import kind_of
from workbench.prompts.vocabulary.habits import often_does
from workbench.prompts.vocabulary.lexicon import ANIMATE
from workbench.prompts.vocabulary.tables import CLASSES

_TRAVELS = frozenset({"drive", "pass", "speed", "race"})


def carries(previous: Mention, nearer: NounPhrase, predicate: Predicate, tensed: bool) -> bool:
    """Whether the verb passes over the noun after "with", to the one before it."""
    subject, verb = previous.subject, predicate.word
    if previous.predicates or previous.stated:
        return False
    if tensed and nearer.head.noun in tables.MEASURES:
        return True  # "a chirp with a high pitch repeats"
    if subject.head.sound:  # "music with a slow beat plays"
        within = nearer.head.noun in CLASSES["manner"] and verb.verb in ("play", "ring")
        within = within or (nearer.head.noun in CLASSES["of_music"] and verb.group != "sing")
        return tensed and subject.head.sound == "music" and within and not predicate.object
    if previous.audible:
        return predicate.finite and not is_source(nearer)
    if nearer.head.noun == "voice" and subject.head.kind in ANIMATE:
        return nearer.determiner in ("a", "an", "his", "her", "its") and _is_own(subject, nearer)
    if nearer.head.kind in ANIMATE:
        return subject.head.kind == "vehicle" and predicate.finite and verb.group == "move"
    described = subject.head.form == "ing" or (subject.words[0].form == "ing" and not tensed)
    if described or _is_doer(subject, nearer, predicate):
        return False
    if _wields(subject, nearer, predicate) or _travels(subject, nearer, predicate):
        return True
    if not (tensed or (verb.form == "past" and not predicate.passive)):
        return False
    if previous.link == "" or not is_source(nearer):
        return True
    return previous.link != "with" and bool(subject.determiner) and often_does(subject.head, verb)


def agrees_alone(previous: Mention, nearer: NounPhrase, words: Words) -> bool:
    """Whether only the first noun agrees with the verb: "a drink with bubbles is poured"."""
    one = previous.open_ended and not previous.subject.plural and not previous.subject.is_sound
    return one and nearer.plural and any(word.text in ("is", "was") for word in words)


def _is_own(source: NounPhrase, voice: NounPhrase) -> bool:
    """Whether the voice is described, as "a deep voice" is, and not named as someone else's."""
    return len(voice.words) > 1 and not source.plural and not any(w.kind for w in voice.words[:-1])


def _is_doer(subject: NounPhrase, nearer: NounPhrase, predicate: Predicate) -> bool:
    if not is_source(subject) and nearer.head.kind not in ("", "thing", "water"):
        return True  # "a workshop with machines being used"
    sound = nearer.head.sound
    if sound not in ("", "speech") and predicate.word.group in (sound, "emit", "play"):
        return True  # "a fair with bells being rung"
    return predicate.passive and is_source(nearer) and kind_of(subject) in DISTINCT


def _wields(subject: NounPhrase, nearer: NounPhrase, predicate: Predicate) -> bool:
    """As in "a boy with a stick hitting a fence"."""
    if not is_source(nearer):
        return kind_of(subject) in ANIMATE
    if kind_of(subject) != "human" or nearer.head.kind not in ("thing", "machine"):
        return False
    human = tables.GROUP_MAKER.get(predicate.word.group) == "human"
    return human or (predicate.object is not None and bool(nearer.determiner))


def _travels(subject: NounPhrase, nearer: NounPhrase, predicate: Predicate) -> bool:
    """As in "a van with a broken muffler passing"."""
    part = subject.head.kind == "vehicle" and nearer.head.kind in ("", "thing", "engine")
    if part and predicate.word.group == "move" and nearer.head.kind == "engine":
        return True
    return predicate.word.verb in _TRAVELS and (part or bool(nearer.head.sound))


def ends_its_phrase(previous: Mention, noun: NounPhrase, connective: str) -> bool:
    """Whether it is the "fair" of "people at a circus or fair talk", which is no subject."""
    if previous.predicates or previous.stated or connective not in ("and", "or"):
        return False
    subject, last = previous.subject, previous.parts[-1] if previous.parts else None
    parts_of = subject.plural and subject.head.kind == "thing" and not noun.plural
    if connective == "or" and not subject.is_sound and (subject.owner or last or parts_of):
        return True  # "the legs of a table or chair screech"
    if last is None or last.noun is None:
        return False
    if last.text == "between" and connective == "and":
        return True
    return not is_source(noun) and not is_source(last.noun) and not subject.is_sound


def is_said_of_clause(previous: Mention, clause: Clause, connective: str) -> bool:
    """Whether the last verb of "taps with a stick making a noise" passes over the stick."""
    noun, predicate = clause.subject, clause.predicate
    assert noun is not None and predicate is not None
    if not previous.predicates:
        return False
    if predicate.finite:  # "a child playing with a toy giggles"
        waits = not previous.predicates[0].finite and bool(previous.subject.determiner)
        filled = previous.predicates[0].word.form == "past" and not previous.predicates[0].parts
        own = often_does(previous.subject.head, predicate.word) or (filled and not noun.determiner)
        return connective == "with" and waits and own and not often_does(noun.head, predicate.word)
    acts = predicate.object is not None and predicate.object.determiner == "the"
    results = predicate.word.form == "ing" and predicate.word.verb in CLASSES["resulting"]
    if not (results or (acts and previous.predicates[-1].finite)):
        return False
    sounds = noun.head.sound or noun.head.noun in tables.NOISY or noun.head.noun in ("air", "steam")
    if sounds or noun.head.kind not in ("", "thing"):
        return False
    parts = previous.predicates[-1].parts
    return connective == "with" or (
        connective == "and" and any(p.noun for p in parts[-1:]) and not noun.determiner
    )


def late_verb(first: NounPhrase, second: NounPhrase) -> tuple[NounPhrase, Predicate | None]:
    """In "food and oil sizzle", the plural verb only looks like a noun."""
    head = second.head
    if len(second.words) < 2 or head.form != "base" or not head.group or head.kind:
        return second, None
    sources = second.words[-2].kind and not first.head.sound
    if sources or (head.verb in ("play", "echo") and second.words[-2].sound):
        words = second.words[:-1]
        return second._replace(words=words, plural=words[-1].plural), Predicate(head)
    return second, None


def verb_at_end(subject: NounPhrase, noun: NounPhrase) -> tuple[NounPhrase, Predicate | None]:
    """In "guests at a ball or wedding talk", the guests' verb only looks like a noun."""
    head = noun.head
    agrees = head.form == ("base" if subject.plural else "s") and len(noun.words) > 1
    if agrees and not any(word.kind for word in noun.words) and often_does(subject.head, head):
        return noun._replace(words=noun.words[:-1]), Predicate(head, finite=True)
    return noun, None
