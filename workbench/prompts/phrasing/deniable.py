"""Chooses the verbs whose denial leaves nothing of an event standing."""

from functools import lru_cache
from itertools import zip_longest

from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.noun_wording import bare_noun
from workbench.prompts.phrasing.places import leans
from workbench.prompts.phrasing.word_lists import LISTS, PARTICLE_VERBS, USUAL_VERBS
from workbench.prompts.phrasing.wording import NEED_OBJECTS, complement, needs_more
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import can_do, kind_of, verb_of
from workbench.prompts.vocabulary.inflection import with_s
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE, Word, look_up
from workbench.prompts.vocabulary.repertoire import WORDS, is_in


def deniable(subject: NounPhrase, predicates: tuple[Predicate, ...]) -> tuple[Predicate, ...]:
    """The predicates whose denial denies the sound. With none, the source is denied."""
    head = subject.head
    plain = [_without_noise(subject, predicate) for predicate in predicates]
    if None in plain and kind_of(subject) not in ANIMATE:
        return ()  # one of its sounds has no verb, and would be left standing
    usable = [predicate for predicate in plain if predicate and predicate.group != "change"]
    if head.kind and kind_of(subject) not in ANIMATE and head.noun != "something":
        powered = head.kind in (*POWERED, "water")
        usable = [p for p in usable if p.group or (p.passive and not powered)]
        usable = [p for p in usable if not (powered and p.group == "handle" and not p.passive)]
    if not usable:
        return () if head.sound else tuple(_heard_in_name(subject, list(predicates)))
    if head.sound and head.noun not in tables.INSTRUMENTS and head.noun != "voice":
        return _usual_verb(head, usable)
    kept = _heard_in_name(subject, usable)
    for predicate in usable:
        if not any(_goes_with(subject, predicate, earlier) for earlier in kept):
            kept.append(predicate)
    if kind_of(subject) == "water" and (kept[0].object or kept[0].word.verb in LISTS["not_alone"]):
        return ()
    if head.kind in POWERED and len(predicates) > 1:
        kept = _with_all_its_running(kept, predicates)
    if head.kind == "vehicle":
        kept = [_travelling(p) if p.word.verb in LISTS["travel"] else p for p in kept]
    return tuple(kept)


def _with_all_its_running(kept: list[Predicate], said: tuple[Predicate, ...]) -> list[Predicate]:
    """A drill that "does not start" may be running, and a van that "does not speed up" slowing."""
    first = kept[0]
    if first.word.verb in LISTS["whole"] and all(p.role != "particle" for p in first.parts):
        return kept
    if len(kept) == 1 and first.word.verb in ("start", "turn", "power") and not first.object:
        return [Predicate(look_up("runs"))]
    slowing = [one for one in said if one.word.verb in ("decelerate", "slow") and not one.passive]
    if not slowing or first.passive or len(kept) > 2 or any(one.object for one in kept):
        return kept
    down = (Part("particle", "down"),) if slowing[0].word.verb == "slow" else ()
    return [*kept, Predicate(slowing[0].word, parts=down)]


def _usual_verb(head: Word, predicates: list[Predicate]) -> tuple[Predicate, ...]:
    """For a source that is a sound: wind that "does not rustle leaves" still blows."""
    first, *rest = predicates
    usual = not first.object and first.word.verb in USUAL_VERBS.get(head.sound, ())
    # Rain that does not fall does not splash, but a bell that does not ring may still tick.
    alone = head.sound in ("rain", "wind") or all(p.group in (*VAGUE, first.group) for p in rest)
    particles = tuple(part for part in first.parts if part.role == "particle")
    return (first._replace(parts=particles),) if usual and alone else ()


def _heard_in_name(subject: NounPhrase, predicates: list[Predicate]) -> list[Predicate]:
    """The "rustle" of "rustling leaves move", which their not moving would not deny."""
    if any(one.passive or one.group not in VAGUE for one in predicates):
        return []
    heard = [word for word in subject.words[:-1] if word.form == "ing" and word.group not in VAGUE]
    named = bare_noun(subject)
    return [Predicate(w) for w in heard[-1:] if w.text not in named and can_do(subject, w, False)]


def _goes_with(subject: NounPhrase, predicate: Predicate, earlier: Predicate) -> bool:
    """Whether to deny `earlier` is to deny it too, or it cannot be said beside it."""
    verb, first = predicate.word, earlier.word
    if verb.verb == first.verb or predicate.group == earlier.group == "speech":
        return True  # never "speaking or talking"
    if kind_of(subject) == "water" and predicate.group == "hit":
        return True
    if predicate.group not in VAGUE:
        return False
    unfinished = needs_more(predicate) and not complement(predicate, True)
    whole = subject.head.kind in POWERED and first.verb in LISTS["whole"] and not earlier.parts
    arrives = verb.verb == "come" and first.group not in VAGUE
    return unfinished or whole or arrives or predicate.group in ("silent", "occur", "emit")


def _travelling(predicate: Predicate) -> Predicate:
    """Without the road or the distance that it covers."""
    return predicate._replace(parts=tuple(p for p in predicate.parts if p.role != "object"))


def _without_noise(subject: NounPhrase, predicate: Predicate) -> Predicate | None:
    """Shortens "makes a whirring noise" to "whirs", which can follow "the sound of"."""
    target = predicate.object
    if target and (plainer := _whole_sound(subject, predicate.word, target)):
        return Predicate(plainer)
    if target and target.head.sound and predicate.word.verb in ("play", "hit", "strike"):
        held = (part.noun for part in predicate.parts if part.role == "place" and part.noun)
        if instrument := next((one for one in held if one.head.noun in tables.INSTRUMENTS), None):
            # "No one playing a waltz" would leave the instrument standing.
            return Predicate(look_up("plays"), parts=(Part("object", "", instrument),))
    if not target or not target.is_sound or predicate.word.group != "emit":
        return predicate
    if predicate.word.verb in ("imitate", "mimic") and kind_of(subject) == "human":
        return predicate  # to imitate crying is not to cry
    if kind_of(subject) == "human":
        for verb in filter(None, map(verb_of, target.words[-2:][::-1])):
            if verb.group not in ("speech", "kiss") and tables.GROUP_MAKER[verb.group] == "human":
                return Predicate(verb)
        return _as_noise(predicate, target)
    for word in reversed(target.words):
        named = verb_of(word) if word.sound else None
        if named and named.verb in WORDS["only_likened"]:
            return _as_noise(predicate, target)  # mud that makes a sucking noise does not suck
        if named and named.verb not in NEED_OBJECTS and can_do(subject, named, False):
            return Predicate(named)
    return None if target.head.sound == "noise" else predicate


def _whole_sound(subject: NounPhrase, verb: Word, target: NounPhrase) -> Word | None:
    """The verb to deny alone: "no one whistling a tune" would leave other whistling."""
    if (verb.verb, target.head.noun) == ("take", "breath"):
        return look_up("breathes")
    player = is_in(subject.head, "Instrument", "Musician") or subject.head.noun in LISTS["players"]
    player = player and not is_in(target.head, "Instrument")
    voiced = verb.verb in LISTS["voicing"] and target.determiner != "its"
    return verb if voiced or (verb.verb == "play" and player) else None


def _as_noise(predicate: Predicate, target: NounPhrase) -> Predicate:
    """Never "the sound of a man making a clicking sound"."""
    if target.head.noun != "sound":
        return predicate
    noises = NounPhrase((*target.words[:-1], look_up("noises")), plural=True)
    return predicate._replace(parts=(Part("object", "", noises),))


@lru_cache(maxsize=1 << 14)
def pared(predicate: Predicate) -> Predicate:
    """With only the parts that its verb needs, since any other could take the negation."""
    word = predicate.word if predicate.passive else look_up(with_s(predicate.word.verb))
    word = word if word.group and word.verb == predicate.word.verb else predicate.word
    keeps_all = needs_more(predicate)
    meets = predicate.passive or word.group in ("hit", "rub", "knock")
    joins = meets and word.group in LISTS["colliding"]
    completing = ["together"] if joins or word.verb == "slap" else []
    completing += ["on and off", "off and on"] if word.verb == "shut" or leans(predicate) else []
    parts = [
        part
        for part, after in zip_longest(predicate.parts, predicate.parts[1:])
        if part.role == "object"
        or (_needs_particle(predicate, part.text, after) if part.role == "particle" else keeps_all)
        or part.text in completing
    ]
    if leans(predicate) and all(part.role == "adverb" for part in parts):  # "pulls forward"
        ways = [Part("particle", p.text) for p in predicate.parts if p.text in WORDS["ways"]]
        parts = ways[:1] or parts
    return Predicate(word, predicate.passive, tuple(parts))


def _needs_particle(predicate: Predicate, particle: str, after: Part | None) -> bool:
    """Whether the verb needs it, as "comes in" does and "walks in" does not."""
    verb, group = predicate.word.verb, predicate.word.group
    if verb in LISTS["phrasal"] or f"{verb} {particle}" in WORDS["inseparable"]:
        return True
    if particle == "up" and after and after.text.startswith(("against", "on", "to", "into")):
        return leans(predicate)  # it may belong to the phrase: "slams a tray up against a wall"
    if predicate.object or predicate.passive or leans(predicate):
        return True
    if particle in ("by", "past", "away", "around", "off"):
        travels = group in ("move", "walk", "hooves", "handle", "whoosh") or verb in LISTS["speed"]
        return travels or (particle == "off" and "change" in (group, predicate.group))
    if particle in PARTICLE_VERBS:
        return verb in PARTICLE_VERBS[particle]
    return (particle, group) != ("up", "walk") and (particle, verb) != ("on", "run")
