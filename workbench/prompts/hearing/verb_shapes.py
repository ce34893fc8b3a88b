"""Holds predicates to shapes that are sure to read well. See resources/lexicon/shapes.toml."""

from functools import lru_cache

from workbench.prompts.grammar.mentions import SOMETHING, is_distance
from workbench.prompts.grammar.nouns import is_source
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.hearing.lists import BARE_SOUNDS, DEEDS, GROUPS, NOUNS, WORDS
from workbench.prompts.hearing.noun_shapes import well_formed
from workbench.prompts.phrasing.noun_wording import POSSESSIVE, UNIQUE, is_countable
from workbench.prompts.phrasing.places import is_idiom, may_describe_a_noun
from workbench.prompts.phrasing.wording import part_text
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import can_do, kind_of
from workbench.prompts.vocabulary.lexicon import (
    ANIMATE,
    CREATURES,
    POWERED,
    PRONOUNS,
    VAGUE,
    Word,
    look_up,
)
from workbench.prompts.vocabulary.repertoire import is_in, is_known
from workbench.prompts.vocabulary.usage import LINKS, OBJECTS, PLACES, SUBJECTS, is_usual, name_of

_PUTTING = frozenset({"put", "place", "set"})
_VOICED = frozenset({"human", "animal"})


def is_bare_sound(subject: NounPhrase, predicate: Predicate) -> bool:
    """A quick test for "a dog barks in the distance", which needs no mending and has its shape."""
    own = predicate.word.verb in BARE_SOUNDS.get(subject.head.kind or subject.head.sound, ())
    return own and not predicate.passive and all(map(is_distance, predicate.parts))


def is_sure_place(part: Part) -> bool:
    noun = part.noun
    if noun is None or part.role != "place":
        return True
    if noun.is_sound and noun.head.noun not in ("voice", "tone", "language", "burst", "gust"):
        return False  # "beeps in a loud beep"
    if noun.head.noun in tables.ABSTRACT and not _is_concrete(noun):
        return noun.head.noun in ("pace", "rate") and len(noun.words) > 1 and part.text == "at"
    return is_usual(PLACES, part.text, name_of(noun)) or _is_concrete(noun)


@lru_cache(maxsize=1 << 15)
def fitting(subject: NounPhrase, predicate: Predicate, borrows: bool) -> Predicate | None:
    """The predicate, less what does not fit it; None if it does not fit its subject.

    `borrows` says that the next verb has an object, which may be this one's too.
    """
    group = predicate.group
    if predicate.parts:
        parts = _fitting_parts(subject, predicate)
        predicate = predicate if parts == predicate.parts else predicate._replace(parts=parts)
    predicate = _plainly(subject, predicate)
    if group == "change":
        plain = predicate.word.verb in DEEDS["plain_changes"] and not predicate.object
        return predicate if plain and predicate.group == "change" else None
    shaped = _shaped(subject, predicate, borrows)
    return shaped or (predicate if _is_in_repertoire(subject.head, predicate) else None)


def _shaped(subject: NounPhrase, predicate: Predicate, borrows: bool) -> Predicate | None:
    if predicate.passive:
        return predicate if _can_undergo(subject, predicate) else None
    if not _can_act(subject, predicate):
        return None
    if target := predicate.object:
        if _can_act_on(subject, predicate, target):
            return predicate
        verb = predicate.word
        goes = subject.head.kind == "vehicle" and verb.verb in DEEDS["going_by"]
        if not goes and (verb.group in (*VAGUE, "play") or verb.verb in tables.NEEDS_COMPLEMENT):
            return None
        far = tuple(filter(is_distance, predicate.parts))
        predicate = _plainly(subject, predicate._replace(parts=far))
    if _stands_alone(subject, predicate) or (borrows and predicate.word.verb in tables.TRANSITIVE):
        return predicate
    return _completed(subject, predicate)


def _is_in_repertoire(head: Word, predicate: Predicate) -> bool:
    """Whether a source is known to act on this, or a thing to do so, though it has no shape."""
    verb = predicate.word
    worked = verb.group in ("handle", "move", "run") and verb.verb not in tables.LIGHT | {"turn"}
    worked = worked or (verb.group not in VAGUE and head.text != "something")
    acts = predicate.object and (head.kind == "machine" or verb.group not in ("emit", "speech"))
    return bool(acts or (worked and head.kind in (*POWERED, "thing"))) and is_known(head, predicate)


def _fitting_parts(subject: NounPhrase, predicate: Predicate) -> tuple[Part, ...]:
    """A phrase that follows one which is left out may describe its noun, and so goes with it."""
    parts, is_broken = [], False
    for part in predicate.parts:
        if not (is_broken and may_describe_a_noun(part)) and _part_fits(part, predicate, subject):
            parts.append(part._replace(noun=well_formed(part.noun)) if part.noun else part)
        elif part.role == "place" and part.text not in ("with", "at", "for"):
            is_broken = True
    return tuple(parts)


def _plainly(subject: NounPhrase, predicate: Predicate) -> Predicate:
    """With the plainest verb for what is left of it, and possessives that agree."""
    verb, target = predicate.word, predicate.object
    parts = tuple([_agreeing(_with_article(part, verb), subject) for part in predicate.parts])
    if target and target.plural:  # "knocks stones together"
        parts = tuple(p._replace(role="particle") if p.text == "together" else p for p in parts)
    if target and parts[0].text == "around":  # "moves coins around"
        parts = (*parts[1:2], parts[0], *parts[2:])
    if verb.verb == "let" and predicate.passive:
        parts = tuple(p._replace(needed=True) for p in parts if p.text == "out of")
        parts = parts or (Part("particle", "out"),)
    elif _only_runs(subject, predicate):
        verb, parts = look_up("runs"), tuple(part for part in parts if part.role == "adverb")
    elif verb.verb in DEEDS["saying"] and not (target or predicate.passive):
        verb = look_up("speaks")
    elif verb.verb == "type" and target and target.head.noun in NOUNS["typed_on"]:
        parts = tuple(Part("place", "on", p.noun) if p.role == "object" else p for p in parts)
    elif verb.verb == "step" and not any(part.role in ("place", "particle") for part in parts):
        verb = look_up("walks")
    elif verb.verb == "make" and target and target.head.noun == "conversation":
        verb = look_up("has")
    return Predicate(verb, predicate.passive, parts, predicate.before, predicate.finite)


def _with_article(part: Part, verb: Word) -> Part:
    """Captions leave articles out: "closes lid", "puts a hand in tank"."""
    noun = part.noun
    if noun is None or noun.determiner or noun.portion or not is_countable(noun):
        return part
    named = part.role == "object" and verb.group in ("door", "handle") and verb.verb != "exchange"
    needed = named or (part.role == "place" and verb.verb in _PUTTING)
    if needed and _is_concrete(noun) and noun.head.noun not in UNIQUE | {"gear", "top"}:
        return part._replace(noun=noun._replace(determiner="a"))
    return part


def _only_runs(subject: NounPhrase, predicate: Predicate) -> bool:
    """As a machine does that "operates", and a saw that "saws"."""
    if subject.head.kind not in POWERED or predicate.passive or predicate.object:
        return False
    verb = predicate.word.verb
    echoes = verb == subject.head.noun and not any(part.noun for part in predicate.parts)
    return echoes or verb in ("operate", "work")


def _agreeing(part: Part, subject: NounPhrase) -> Part:
    noun = part.noun
    if part.text.endswith(("each other", "one another")) and subject.head.noun in tables.MASS:
        return Part("adverb", "together")
    if noun is None or noun.determiner not in POSSESSIVE:
        return part
    if part.role != "object" and subject.head.kind not in ("animal", "bird"):
        return part
    own = (word for word in noun.words[:-1] if word.noun != subject.head.noun)
    noun = noun._replace(words=(*own, noun.head))  # not "a train blows its train horn"
    if subject.plural or subject.head.text in PRONOUNS - {"something"}:
        return part._replace(noun=noun._replace(determiner="their"))
    return (
        part if kind_of(subject) == "human" else part._replace(noun=noun._replace(determiner="its"))
    )


def _part_fits(part: Part, predicate: Predicate, subject: NounPhrase) -> bool:
    verb = predicate.word
    if part.text == "with" and part.noun and part.noun.head.noun in ("window", "door"):
        return False  # "with the window open"
    if part.text in ("by", "past") and verb.group == "move" and part.noun and not predicate.object:
        return not predicate.passive or is_sure_place(part)  # what it passes is left out later
    if part.role == "object" and verb.group == "door":
        return subject.head.kind != "thing"
    if part.role == "place" and part.noun and part.noun.determiner == "its":
        owns = predicate.passive or subject.head.kind in ("animal", "bird", *POWERED)
        return owns and is_sure_place(part)
    if part.role != "particle":
        return is_sure_place(part)
    return not (part.text in ("by", "past") and (predicate.object or predicate.passive))


def _is_concrete(noun: NounPhrase) -> bool:
    head = noun.head
    if noun.owner and head.noun in NOUNS["sides"]:
        return _is_concrete(noun.owner)
    if head.noun in tables.ABSTRACT or not head.known:
        return False
    if head.kind or head.role or head.noun in tables.MASS | tables.SETTINGS | tables.ACTIVE:
        return True
    named = not head.group or noun.determiner not in ("", "some")
    return named and head.form != "ing" and not head.text.endswith(("ance", "ness", "ity"))


def _can_undergo(subject: NounPhrase, predicate: Predicate) -> bool:
    verb, head = predicate.word, subject.head
    if verb.verb == "let":
        return head.noun in tables.MASS or any(part.text == "out" for part in predicate.parts)
    if verb.verb in tables.NEVER_PASSIVE or head.kind in ANIMATE or head.noun in tables.ABSTRACT:
        return False
    if verb.group in VAGUE and head.kind in POWERED:
        cycled = any(part.text in ("on and off", "off and on") for part in predicate.parts)
        return cycled or not tables.DRIVEN.isdisjoint(spellings(predicate))
    if is_usual(OBJECTS, verb.verb, head.noun):
        return True
    acted_on = _may_take_an_object(verb) or bool(predicate.parts)
    named = bool(verb.group) or head.kind == "thing"
    return acted_on and named and (_is_concrete(subject) or head.text == "change")


def _may_take_an_object(verb: Word) -> bool:
    return verb.verb in tables.TRANSITIVE or verb.verb not in tables.VERB_GROUP


def _can_act(subject: NounPhrase, predicate: Predicate) -> bool:
    verb, head = predicate.word, subject.head
    if verb.verb == "close" and not predicate.object and (head.sound or head.kind in ANIMATE):
        return False  # "thunder close behind"
    if verb.group in ("speech", "type", "write") and head.kind in CREATURES:
        return verb.verb == "chatter" or head.noun == "parrot"
    if is_usual(SUBJECTS, verb.verb, name_of(subject)):
        return True
    by_hand = verb.group in GROUPS["bodily"] or verb.verb in ("wash", "rinse", "stamp")
    if (
        by_hand
        and head.kind not in (*ANIMATE, "machine", "water")
        and head.noun not in NOUNS["extensions"]
    ):
        return predicate.object is not None and head.noun != "voice"
    if verb.group == "door" and head.noun in ("key", "mouth", "hand"):
        return predicate.object is not None
    if verb.group in VAGUE:
        if kind_of(subject) == "human":
            return any(part.noun for part in predicate.parts) or _stands_alone(subject, predicate)
        makes_sound = verb.group == "emit" and predicate.group not in VAGUE
        goes = verb.group == "move" and not predicate.object
        goes = goes and (
            head.kind in ("vehicle", "water") or verb.verb in ("come", "go", "pass", "drive")
        )
        fits = makes_sound or goes or _stands_alone(subject, predicate)
        return fits and (is_source(subject) or _is_concrete(subject))
    voiced = tables.GROUP_MAKER[verb.group] in _VOICED and verb.group != "walk"
    if not is_source(subject):
        named = subject.plural or bool(subject.determiner) or not voiced
        return named and not head.adjective and head.noun not in tables.SETTINGS
    if kind_of(subject) == "human":
        at_a_thing = verb.verb == "drum" or any(part.noun for part in predicate.parts)
        return can_do(subject, verb, at_a_thing)
    return not voiced or can_do(subject, verb, False) or bool(head.sound) or head.kind in ANIMATE


def _can_act_on(subject: NounPhrase, predicate: Predicate, target: NounPhrase) -> bool:
    verb = predicate.word
    alive = kind_of(subject) in ANIMATE
    if verb.group in ("emit", "play", "sing") and target.head.sound:
        spoken = target.head.sound == "speech" and verb.verb != "do"
        maker = (is_source(subject) and subject.head.sound != "wind") or verb.verb == "make"
        maker = maker or is_in(subject.head, "Doer")
        return maker and (spoken or verb.verb not in ("have", "hold", "do"))
    if target.head.noun == "gear" and verb.verb in ("shift", "change", "switch"):
        return True
    if target.head.role:
        return verb.verb not in tables.LIGHT and verb.group != "walk"
    if target.head.noun in tables.ABSTRACT and not _is_concrete(target):
        return (verb.verb, target.head.noun) in (("make", "turn"), ("take", "turn"))
    if verb.group == "sniff" and verb.verb not in tables.TRANSITIVE:
        return False
    if is_usual(OBJECTS, verb.verb, name_of(target)):
        return verb.verb not in ("hold", "have", "leave", "pass")
    if verb.verb in tables.LIGHT or not (_may_take_an_object(verb) or target.determiner):
        return False
    heard = target.is_sound and not (verb.group == "handle" and target.determiner)
    if heard or (verb.group in ("run", "emit") and target.head.noun in tables.SETTINGS):
        return target.head.noun in NOUNS["made_sounds"]
    if alive or is_in(subject.head, "Doer"):
        return _is_concrete(target) or (target.head.plural and not target.is_sound)
    return _is_concrete(target) and (verb.group not in VAGUE or subject.head.sound == "wind")


def spellings(predicate: Predicate) -> set[str]:
    """Its verb as shapes.toml writes it, with each of its particles."""
    verb = predicate.word.verb
    return {verb, *(f"{verb}_{p.text}" for p in predicate.parts if not p.noun)}


def _stands_alone(subject: NounPhrase, predicate: Predicate) -> bool:
    verb, kind = predicate.word, subject.head.kind
    if verb.group not in VAGUE:
        by_hand = kind == "human" and tables.GROUP_MAKER[verb.group] in ("other", "water")
        by_hand = by_hand or (kind == "human" and verb.verb == "fire")
        return not by_hand or verb.verb not in tables.TRANSITIVE or verb.verb in tables.UNAIDED
    travels = verb.group == "move" and verb.verb not in ("take", "pull", "shift", "cross")
    if travels and any(p.text in WORDS["passing"] and not p.noun for p in predicate.parts):
        return True
    if verb.verb == "release":
        return subject.head.noun in ("air", "steam", "gas", "pressure", "hydraulics", "brake")
    kind = "creature" if kind in ANIMATE and kind != "human" else kind
    alone = tables.ALONE[kind or ("sound" if subject.head.sound else "thing")]
    return not alone.isdisjoint(spellings(predicate))


def _completed(subject: NounPhrase, predicate: Predicate) -> Predicate | None:
    """With the phrase that even a denial must keep, or else with "something"."""
    verb, parts = predicate.word, predicate.parts
    for at, part in enumerate(parts):
        if verb.group == "move" and part.text in ("past", "by"):
            return predicate._replace(parts=(Part("particle", part.text),))
        linked = verb.group in ("move", "handle") or is_usual(LINKS, verb.verb, part.text)
        linked = linked or part.role == "purpose"
        linked = linked or (
            verb.group in GROUPS["at_a_thing"] and part.text in ("through", "into", "at", "with")
        )
        linked = linked or (verb.group != "emit" and part.text in ("through", "across", "along"))
        linked = linked or (verb.verb, part.text) in (("practice", "on"), ("blow", "into"))
        linked = linked and (verb.verb not in tables.LIGHT or part.text != "with")
        linked = linked and not (part.text == "by" and verb.group != "move")
        linked = linked and not (verb.verb in ("come", "go") and part.text in ("in", "at"))
        linked = linked and not (
            verb.verb == "go" and part.noun and part.noun.head is SOMETHING.head
        )
        if linked and part.noun and _is_concrete(part.noun) and not part.noun.head.role:
            bare = part.noun.determiner or is_idiom(part)
            noun = part.noun if bare else part.noun._replace(determiner="a")
            needed = part._replace(noun=noun, needed=True)
            plain = needed._replace(noun=noun._replace(words=(noun.head,), owner=None))
            if said := next(filter(part_text, (needed, plain)), None):
                return predicate._replace(parts=(*parts[:at], said, *parts[at + 1 :]))
        if linked and part.text in ("at", "through") and subject.head.kind == "human":
            link = Part("particle", part.text)  # "yanks at something"
            return predicate._replace(parts=(link, Part("object", "", SOMETHING)))
    takes_object = verb.verb in tables.TRANSITIVE and verb.verb not in tables.LIGHT
    takes_object = takes_object and verb.verb not in DEEDS["needing_a_name"]
    if subject.head.kind == "human" and takes_object:
        rest = (p for p in parts if p.role != "particle" or p.text in ("up", "down", "off"))
        return predicate._replace(parts=(Part("object", "", SOMETHING), *rest))
    return None
