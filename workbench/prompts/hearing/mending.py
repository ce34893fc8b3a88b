"""Rereads clauses whose plain reading cannot be meant, or would be said more simply."""

from functools import lru_cache

from workbench.prompts.grammar.mentions import SOMEONE, SOMETHING, Mention
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.hearing.asides import creak_of
from workbench.prompts.hearing.deeds import TRIGGERS, reread
from workbench.prompts.hearing.handling import read_as_handling
from workbench.prompts.hearing.lists import DEEDS, NOUNS, SWAPS, WORDS
from workbench.prompts.hearing.meanings import ROUNDABOUT, say_plainly
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import kind_of
from workbench.prompts.vocabulary.lexicon import ANIMATE, SIGNALS, VAGUE, Word, look_up
from workbench.prompts.vocabulary.repertoire import is_known


def mend(mention: Mention) -> None:
    """Changes a mention that has a predicate in place."""
    if mention.predicates[0].word.verb in ROUNDABOUT:
        say_plainly(mention)
    if mention.predicates[0].word.verb in TRIGGERS:
        reread(mention)
    read_as_handling(mention)
    _mend_subject(mention)
    mention.predicates[0] = _plainest(mention.subject, mention.predicates[0])


def move_manner_to_verb(mention: Mention) -> None:
    """In "faint duck quacking" it is the quacking that is faint."""
    subject, predicate = mention.subject, mention.predicates[0]
    words = subject.words
    moved = [word.text for word in words[:-1] if word.text in tables.ADVERB_OF]
    if subject.head.kind in ("vehicle", "engine", "machine"):
        moved = [text for text in moved if text in WORDS["of_the_sound"] - {"light", "muffled"}]
    elif predicate.finite and subject.determiner not in ("", "some"):
        alive = subject.head.kind in ANIMATE
        moved = [
            text for text in moved if alive and (text in WORDS["of_the_sound"] or text == "distant")
        ]
    if subject.head.kind in ANIMATE:
        words = tuple(word for word in words if not word.text.endswith("pitched"))
        mention.subject = subject._replace(words=words or subject.words)
    if not moved or any(word.role for word in words):
        return
    mention.subject = subject._replace(words=tuple(w for w in words if w.text not in moved))
    adverb = tables.ADVERB_OF[moved[0]]
    if adverb and all(adverb != part.text for part in predicate.parts) and not predicate.before:
        needed = [part for part in predicate.parts if part.role in ("object", "particle")]
        at = len(needed) if adverb.endswith("ly") else len(predicate.parts)
        parts = (*predicate.parts[:at], Part("adverb", adverb), *predicate.parts[at:])
        mention.predicates[0] = predicate._replace(parts=parts)


@lru_cache(maxsize=1 << 15)
def _plainest(subject: NounPhrase, predicate: Predicate) -> Predicate:
    predicate = _mended(subject, predicate)
    if not predicate.parts:
        return _completed(subject, predicate)
    parts = (
        _plainer(p, subject)
        for p in predicate.parts
        if WORDS["comparing"].isdisjoint(p.text.split()[:1])
    )
    if predicate.group not in ("change", "silent"):
        predicate = predicate._replace(parts=tuple(parts))
    return _completed(subject, predicate)


def _mend_subject(mention: Mention) -> None:
    subject, predicate = mention.subject, mention.predicates[0]
    head, verb, target = subject.head, predicate.word, predicate.object
    if head.kind == "thing" and verb.group == "move" and (squeal := _squeal_of(subject)):
        rest = tuple(word for word in subject.words if word is not squeal)
        mention.subject = subject._replace(words=rest)  # "squealing tires approach"
        mention.predicates[0] = Predicate(squeal)
    elif head.kind == "thing" and predicate.group == "change" and (creak := creak_of(subject)):
        mention.subject = subject._replace(words=(head,))  # "a squeaky tap is turned off"
        mention.predicates[0] = Predicate(creak, finite=True)
    elif (mention.shares_subject or mention.guessed) and _takes_hands(head, predicate):
        mention.subject, mention.shares_subject = SOMEONE, False
    elif head.text in ("drops", "droplets") and subject.owner and subject.owner.head.text == "rain":
        words = (*subject.words[:-1], look_up("raindrops"))
        mention.subject = subject._replace(words=words, owner=None, owner_link="")
    elif head.noun in ("camera", "microphone") and verb.verb == "muffle":
        mention.subject = NounPhrase((look_up("muffled"), look_up(head.noun), look_up("noise")))
        mention.predicates[0] = Predicate(look_up("occurs"))
    elif predicate.passive and verb.group == "hit" and (weather := _falling_on_it(predicate)):
        mention.subject, mention.shares_subject = weather, False  # "a shed is hit by hail"
        struck = Part("object", "", subject._replace(determiner="the", partners=()))
        mention.predicates[0] = Predicate(verb, False, (struck,), finite=True)
    elif verb.verb == "have" and target and target.head.sound in SIGNALS:
        mention.subject = target._replace(determiner="")  # "a van has its siren on"
        mention.predicates[0], mention.shares_subject = Predicate(look_up("sounds")), False


def _takes_hands(head: Word, predicate: Predicate) -> bool:
    """As in "a gate opens, turning on a hose", where it is not the gate that does so."""
    verb, target = predicate.word, predicate.object
    free = verb.form == "ing" or verb.group == "door"
    if head.kind != "thing" or not (free and target and target.head.kind):
        return False
    by_hand = verb.group in ("handle", "door", "run") and is_known(SOMEONE.head, predicate)
    return by_hand and not is_known(head, predicate)


def _falling_on_it(predicate: Predicate) -> NounPhrase | None:
    doer = next((part.noun for part in predicate.parts if part.text in ("by", "with")), None)
    return doer if doer and kind_of(doer) in ("rain", "water", "wind") else None


def _squeal_of(subject: NounPhrase) -> Word | None:
    sounds = (word for word in subject.words[:-1] if word.form == "ing")
    return next((word for word in sounds if word.group in ("squeal", "squeak", "rattle")), None)


def _mended(subject: NounPhrase, predicate: Predicate) -> Predicate:
    head, verb, target = subject.head, predicate.word.verb, predicate.object
    others = tuple(part for part in predicate.parts if part.role != "object")
    if plainer_verb := _change_in_other_words(predicate):
        return plainer_verb
    mistyped = head.kind == "human" and predicate.word.text == "taking"
    if mistyped and all(p.role == "adverb" or p.text == "through" for p in predicate.parts):
        return predicate._replace(word=look_up("talking"))
    if predicate.passive and verb == "type" and head.kind:
        rest = tuple(part for part in predicate.parts if part.role != "particle")
        return predicate._replace(parts=(Part("particle", "on"), *rest))
    elif verb == "run" and predicate.group == "idle":
        rest = tuple(part for part in predicate.parts if not part.text.endswith("idle"))
        return predicate._replace(word=look_up("idles"), passive=False, parts=rest)
    elif verb in ("tell", "ask", "say", "instruct", "greet") and (
        not target or target.head.role or (verb == "tell" and target.head.text == "something")
    ):
        return Predicate(look_up("speaks"))
    elif target and verb == "make" and target.head.noun == "way":
        return predicate._replace(word=look_up("moves"), parts=others)
    elif target and _is_idle_object(subject, predicate, target):
        return predicate._replace(parts=others)
    elif verb == "ride" and head.kind in ("vehicle", "engine") and not predicate.passive:
        on = (Part("place", "on", target),) if target else ()
        return predicate._replace(word=look_up("travels"), parts=(*on, *others))
    elif verb in ("hit", "strike") and _hits_nothing(head, predicate):
        return predicate._replace(word=look_up("hit" if verb == "hit" else "struck"), passive=True)
    elif _only_leads_to_its_purpose(head, verb, target):
        return _attempted(predicate)
    elif predicate.passive and not any(part.text == "by" for part in predicate.parts):
        if head.sound in SIGNALS and verb in DEEDS["setting_off"]:
            return predicate._replace(word=look_up("sounds"), passive=False)
        plainer = SWAPS["active_is_plainer"].get(head.sound or head.kind, "").split()
        if verb in plainer and head.noun not in tables.INSTRUMENTS:
            return predicate._replace(word=look_up(verb), passive=False)
    return predicate


def _only_leads_to_its_purpose(head: Word, verb: str, target: NounPhrase | None) -> bool:
    if target:
        return verb == "use" and target.head.noun in NOUNS["mere_means"]
    return verb in DEEDS["setting_out"] and (verb in DEEDS["trying"] or head.kind == "human")


def _hits_nothing(head: Word, predicate: Predicate) -> bool:
    """ "Pans strike" is half a phrase, where "a clock strikes" is not."""
    thing = head.kind == "thing" and head.noun not in ("clock", "hammer", "ball", "bullet")
    how = (part.role == "adverb" and part.text.endswith("ly") for part in predicate.parts)
    return thing and not predicate.passive and all(how)


def _change_in_other_words(predicate: Predicate) -> Predicate | None:
    """A change of state whose verb says nothing once its phrase is pared away."""
    verb = predicate.word.verb
    for part in predicate.parts:
        noun = part.noun
        if verb in ("turn", "switch") and part.text in ("on and off", "off and on"):
            parts = (p._replace(role="particle") if p == part else p for p in predicate.parts)
            return predicate._replace(parts=tuple(parts))
        stops = noun and verb == "come" and noun.head.text in ("stop", "halt")
        if noun and stops and (how := _squeal_of(noun)):
            stop = part._replace(noun=noun._replace(words=(noun.head,)))
            return predicate._replace(word=how, parts=(stop,))
    return None


def _plainer(part: Part, subject: NounPhrase) -> Part:
    noun = part.noun
    if noun is None:
        words = [SWAPS["adverbs"].get(word, word) for word in part.text.split()]
        plain = part.role == "adverb" and "out" not in words
        return Part(part.role, " ".join(words), None, part.needed) if plain else part
    if part.text in ("on to", "in to"):
        return part._replace(text=part.text.replace(" ", ""))
    if part.text in ("in", "with") and noun.head.noun in ("pace", "rate", "speed"):
        return part._replace(text="at")
    own_parts = SWAPS["own_parts"].get(subject.head.kind, "").split()
    owned = noun.head.noun in own_parts and not noun.owner
    if part.role == "object" and owned and noun.determiner in ("", "a", "an", "the", "their"):
        return part._replace(noun=noun._replace(determiner="their" if subject.plural else "its"))
    return part


def _completed(subject: NounPhrase, predicate: Predicate) -> Predicate:
    """With the "on something" or "something" without which a person's verb is unfinished."""
    verb, parts = predicate.word.verb, predicate.parts
    if predicate.passive and verb == "knock" and subject.head.noun == "door":
        rest = (part for part in parts if part.role != "particle")
        return predicate._replace(parts=(Part("particle", "on"), *rest))
    if subject.head.kind != "human" or predicate.passive or any(part.noun for part in parts):
        return predicate
    particles = [part.text for part in parts if part.role == "particle"]
    if verb in ("bang", "pound", "thump", "thud") and particles in ([], ["on"]):
        rest = (part for part in parts if part.role != "particle")
        return predicate._replace(
            parts=(Part("particle", "on"), Part("object", "", SOMETHING), *rest)
        )
    return predicate


def _is_idle_object(subject: NounPhrase, predicate: Predicate, target: NounPhrase) -> bool:
    """As in "speaks something", or a verb misread as an object: "the typing starts"."""
    if target.head.text == "it":
        return predicate.word.verb == "flush"
    if predicate.word.verb == "vacuum":
        return target.head.noun in tables.SETTINGS
    if target.head.kind == subject.head.kind == "engine":
        return True  # "an engine revs its engine"
    if target.head.text == "something":
        return predicate.word.verb in ("speak", "talk", "vocalize", "communicate")
    if target.head.noun in ("moment", "while", "bit", "way") and not target.owner:
        return predicate.word.verb not in ("take", "give", "have")
    if target.is_sound and not subject.head.sound and kind_of(subject) not in ANIMATE:
        echoes = target.head.sound in ("noise", predicate.word.group) or target.head.noun == "tone"
        if echoes and predicate.word.group not in (*VAGUE, "play"):
            return True  # "rumbles low tones"
    misread = target.head.text in ("starts", "stops", "begins", "ends", "continues")
    return misread and len(target.words) == 1 and not target.determiner


def _attempted(predicate: Predicate) -> Predicate:
    """A dog that "tries to bark" is heard to bark."""
    purposes = [part for part in predicate.parts if part.role == "purpose"]
    if len(purposes) != 1:
        return predicate
    _, aim, *link = purposes[0].text.split()
    verb, target = look_up(aim), purposes[0].noun
    done = target is not None and (verb.verb in DEEDS["to_things"] or verb.verb in ("have", "hold"))
    phrasal = bool(link) and (verb.verb, link[0]) in tables.PHRASAL
    if len(link) > bool(target) or not (done or verb.group not in VAGUE):
        return predicate
    parts: tuple[Part, ...] = (Part("object", "", target),) if target else ()
    if phrasal:
        parts = (Part("particle", link[0]), *parts)
    elif link:
        parts = (Part("place", link[0], target),)
    return Predicate(verb, False, parts, finite=predicate.finite)
