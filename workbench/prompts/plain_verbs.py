"""Swaps a verb that would read oddly, kept or denied, for the plain one of the same sound."""

from functools import lru_cache

from workbench.prompts import tables
from workbench.prompts.agents import can_do, kind_of, verb_of
from workbench.prompts.lexicon import POWERED, VAGUE, look_up
from workbench.prompts.noun_wording import SECOND, is_countable
from workbench.prompts.phrases import NounPhrase, Part, Predicate
from workbench.prompts.plain_nouns import plain_noun

# The other verbs of speech want an object, or lean on a speaker who may be denied.
_WHOLE_SPEECH = frozenset(
    """speak talk chat chatter narrate murmur mumble mutter whisper argue commentate lecture preach
    pray exclaim swear curse count socialize read joke complain gossip ramble react
    chit-chat""".split()  # noqa: SIM905
)
_SAID = frozenset({"say", "announce", "utter", "read", "recite", "tell", "ask", "count"})
_TALKS = frozenset({"conversation", "discussion", "argument", "chat", "debate"})
_SPEECHES = frozenset({"speech", "monologue", "presentation", "lecture", "talk", "sermon"})
_MAKING = frozenset({"make", "produce", "create", "cause", "generate", "emit", "give", "do"})
_PLAYTHINGS = frozenset(
    {"toy", "object", "item", "thing", "something", "plastic", "paper", "metal", "bag", "wrapper"}
)


@lru_cache(maxsize=1 << 14)
def reworded(subject: NounPhrase, predicate: Predicate) -> Predicate:
    if predicate.parts:
        parts = tuple(p._replace(noun=plain_noun(p.noun)) if p.noun else p for p in predicate.parts)
        predicate = predicate._replace(parts=parts)
    if predicate.passive:
        return _undergone(subject, predicate)
    if predicate.group == "speech" and kind_of(subject) == "human":
        return _spoken(subject, predicate)
    if target := predicate.object:
        return _with_plain_object(subject, predicate, target)
    verb = predicate.word.verb
    if verb == "play" and subject.head.kind in ("human", "animal"):
        return _needing(predicate, "with")  # "no one is playing" would be about music
    if (subject.head.noun, verb) == ("waterfall", "fall"):
        return _as(predicate, "flows")
    if (subject.head.noun, verb) in (("clock", "work"), ("clock", "run")):
        return _as(predicate, "ticks")
    return predicate


def with_shared_object(predicates: list[Predicate]) -> list[Predicate]:
    """ "Opens and closes a gate" for "opens a gate and closes it"."""
    result = list(predicates)
    for at in range(len(result) - 1):
        one, after = result[at : at + 2]
        first, second = one.object, after.object
        if not (len(one.parts) == len(after.parts) == 1 and first and second) or first.head.role:
            continue
        if second.head is first.head or second.head.text in ("it", "them"):
            result[at : at + 2] = one._replace(parts=()), after._replace(parts=one.parts)
    return result


def _as(predicate: Predicate, verb: str) -> Predicate:
    """With another verb, which takes no object."""
    parts = tuple(part for part in predicate.parts if part.role not in ("object", "particle"))
    return predicate._replace(word=look_up(verb), parts=parts, passive=False)


def _with_object(predicate: Predicate, noun: NounPhrase) -> Predicate:
    parts = (
        part._replace(noun=noun) if part.role == "object" else part for part in predicate.parts
    )
    return predicate._replace(parts=tuple(parts))


def _needing(predicate: Predicate, start: str) -> Predicate:
    """With a phrase that even a denial keeps."""
    parts = (
        part._replace(needed=True) if part.text.startswith(start) and _is_phrase(part) else part
        for part in predicate.parts
    )
    return predicate._replace(parts=tuple(parts))


def _is_phrase(part: Part) -> bool:
    return part.role == "purpose" or (part.noun is not None and part.noun.head.kind != "human")


def _undergone(subject: NounPhrase, predicate: Predicate) -> Predicate:
    if predicate.word.verb == "play" and subject.head.noun in _PLAYTHINGS:
        return predicate._replace(parts=(Part("particle", "with"),))
    if predicate.word.group == "squeak":  # "a gate is creaked open"
        return predicate._replace(passive=False)
    return predicate


def _spoken(subject: NounPhrase, predicate: Predicate) -> Predicate:
    verb, target = predicate.word, predicate.object
    if target is None:
        if verb.verb == "converse":
            return predicate if subject.plural else _as(predicate, "talks")
        whole = verb.verb in _WHOLE_SPEECH or subject.head.noun in ("crowd", "audience")
        return predicate if whole else _as(predicate, "speaks")
    if verb.group == "speech":
        said = verb.verb in _SAID and (not target.is_sound or target.head.sound == "speech")
        return (
            predicate
            if said
            else _as(predicate, verb.text if verb.verb in _WHOLE_SPEECH else "speaks")
        )
    if target.head.noun in _TALKS:
        return predicate._replace(word=look_up("has"))
    if target.head.noun in _SPEECHES and subject.head.noun not in ("people", "person", "crowd"):
        return (
            predicate
            if verb.verb in ("make", "deliver")
            else predicate._replace(word=look_up("gives"))
        )
    if target.head.noun == "announcement" or (target.head.noun in _SPEECHES and not subject.plural):
        return predicate if verb.verb in ("make", "give", "deliver") else _as(predicate, "speaks")
    return _as(predicate, "talks")


def _with_plain_object(subject: NounPhrase, predicate: Predicate, target: NounPhrase) -> Predicate:
    verb, head = predicate.word, target.head
    if head.kind == "water" == subject.head.kind and verb.group in ("water", "run", "spray"):
        return _as(predicate, verb.text)  # "a faucet runs water"
    if verb.verb in _MAKING and target.is_sound and head.sound not in ("noise", "speech", "music"):
        return _as_own_verb(subject, predicate, target)
    if verb.verb == "use" and head.kind not in POWERED:
        return _needing(predicate, "to ")
    if head.noun == "gear" and verb.verb in ("shift", "change", "switch"):
        return _with_object(predicate, NounPhrase((look_up("gears"),), plural=True))
    if (verb.verb, head.noun) == ("whistle", "horn") or (verb.verb, head.noun) == ("emit", "siren"):
        return predicate._replace(word=look_up("sounds"))
    if head.noun == "throat" and target.determiner in ("a", "the"):
        return _with_object(predicate, target._replace(determiner="their"))
    if head.noun == subject.head.noun and head.kind == "thing" and is_countable(target):
        return _with_object(predicate, target._replace(determiner=SECOND))
    return predicate


def _as_own_verb(subject: NounPhrase, predicate: Predicate, target: NounPhrase) -> Predicate:
    """ "Crackles" for "produces crackling", which is no English."""
    verb = verb_of(target.head)
    if verb is None or (target.head.form != "ing" and target.head.noun not in tables.MASS):
        return predicate
    if verb.group not in VAGUE and can_do(subject, verb, False) and not subject.head.sound:
        return _as(predicate, verb.text)
    if target.head.form != "ing":
        return predicate
    noise = NounPhrase((*target.words, look_up("sound")), "a")
    return _with_object(predicate, noise)._replace(word=look_up("makes"))
