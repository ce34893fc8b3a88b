"""Reads a mention with no verb: as a clause in disguise, as a sound, or as no sound at all."""

from workbench.prompts.grammar.mentions import Mention, is_distance
from workbench.prompts.grammar.nouns import is_source, made_of_source
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.hearing.asides import sounding
from workbench.prompts.hearing.lists import DEEDS, NOUNS, SWAPS
from workbench.prompts.hearing.mending import move_manner_to_verb
from workbench.prompts.hearing.scenes import PLACES, is_clatter, is_heard_afar
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import DONE_TO_THINGS, can_do, verb_of
from workbench.prompts.vocabulary.inflection import with_ing
from workbench.prompts.vocabulary.lexicon import (
    ANIMATE,
    CREATURES,
    PRONOUNS,
    SIGNALS,
    WEATHER,
    Word,
    look_up,
)


def spell_out(mention: Mention) -> bool:
    """Makes a clause of "a ticking clock", "a dog's bark" or "an engine revving sound"."""
    noun = mention.subject
    words, head = noun.words, noun.head
    if noun.owner and head.form == "ing" and _says_little_alone(head):  # "the winding of a clock"
        return _as_done_to(mention, head, noun.owner)
    if noun.owner and head.noun in SWAPS["deeds"] and noun.owner.head.kind in ("thing", "machine"):
        return _as_done_to(mention, look_up(SWAPS["deeds"][head.noun]), noun.owner)
    if len(words) < 2:
        return False
    if words[0].verb in DEEDS["washing"] and words[0].form == "ing" and head.plural:
        return _as_done_to(mention, words[0], noun._replace(words=words[1:]))
    if not noun.is_sound and is_source(noun) and head.noun != "voice":
        verb = next((word for word in words[:-1] if word.form == "ing" and word.group), None)
        done_to = verb is words[0] and not noun.determiner and head.kind == "thing"
        if verb and done_to and verb.group in (*DONE_TO_THINGS, "hit", "handle"):  # "sawing wood"
            return _as_done_to(mention, verb, noun._replace(words=words[1:]))
        if verb is None or verb.group in ("change", "silent", "occur", "handle"):
            return False
        if (verb.group in DONE_TO_THINGS and head.kind != "human") or (
            head.sound and verb.group == "move"
        ):
            return False
        how = [word.text for word in words if word.role == "adverb" and word.text.endswith("ly")]
        rest = [word for word in words[:-1] if not word.role and word.form != "ing"]
        mention.subject = noun._replace(words=(*rest, head))
        mention.predicates = [Predicate(verb, False, mention.parts, " ".join(how))]
        mention.parts = ()
        if head.kind in (*ANIMATE, "water", "thing"):
            move_manner_to_verb(mention)
        return True
    if head.sound == "noise" and len(words) > 2 and words[-2].form == "ing":
        words = words[:-1]
        action = words[-1] if words[-1].group not in ("", *DONE_TO_THINGS) else None
    elif head.form == "ing" and head.group in ("run", "move", "emit"):
        action = head
    elif words[-2].kind in ANIMATE and words[-2].text not in NOUNS["describing"]:
        action = verb_of(head) if not noun.owner else None
    else:
        return False
    maker = look_up(words[-2].text.removesuffix("'s").removesuffix("'"))
    if action is None or not (maker.kind or maker.noun in tables.ACTIVE):
        return False
    earlier = [word for word in words[:-2] if not word.role and (word.kind or not word.adjective)]
    subject = NounPhrase((*earlier, maker), plural=maker.plural)
    if not can_do(subject, action, False):
        return False
    manner = [Part("adverb", tables.ADVERB_OF.get(word.text, "")) for word in words[:-2]]
    adverbs = [part for part in manner if part.text][:1]
    mention.subject = subject
    mention.predicates = [Predicate(action, False, (*adverbs, *mention.parts))]
    mention.parts = ()
    return True


def _says_little_alone(gerund: Word) -> bool:
    return gerund.group == "play" or (gerund.group == "handle" and not gerund.sound)


def _as_done_to(mention: Mention, verb: Word, target: NounPhrase) -> bool:
    parts = (Part("object", "", target), *mention.parts)
    mention.subject, mention.parts = NounPhrase((look_up("someone"),)), ()
    mention.predicates = [Predicate(verb, False, parts)]
    return True


def name_the_instrument(mention: Mention) -> None:
    """ "No notes" says too little, so the notes "of a harp" or "on a harp" are its playing."""
    for noun in filter(None, (mention.subject.owner, *mention.nouns()[1:])):
        if noun.head.sound == "music" and noun.head.noun in tables.ACTIVE:
            mention.subject, mention.parts = noun, ()
            mention.predicates = [Predicate(look_up("plays"), finite=True)]
            return


def names_a_sound(mention: Mention) -> bool:
    noun = mention.subject
    head = noun.head
    if head.text == "others":
        return False  # "louder than the others"
    if head.noun in ("word", "language", "note", "chord") and mention.link == "run-on":
        return False
    if head.sound == "noise" and len(noun.words) == 1:
        if (
            head.noun in ("echo", "reverberation", "resonance")
            or "other" in noun.determiner
            or mention.link == "run-on"
            or (head.text == "sounds" and mention.link == "with" and not mention.parts)
        ):
            return False
        return head.text not in ("effect", "effects", "audio", "sound") or mention.audible
    if head.text in ("thunders", "laughters", "applauses"):
        mention.subject = noun._replace(words=(*noun.words[:-1], look_up(head.noun)), plural=False)

    named = any(word.kind == "human" for word in noun.words[:-1])
    if verb := SWAPS["trades"].get("narrator" if named and head.noun == "speaker" else head.noun):
        mention.predicates, mention.parts = [Predicate(look_up(verb))], ()
        return True
    if head.noun in ("radio", "television") and any(map(is_distance, mention.parts)):
        mention.predicates, mention.parts = [Predicate(look_up("plays"), parts=mention.parts)], ()
        return True
    if head.noun == "storm" and noun.owner and noun.owner.head.sound in WEATHER:
        mention.subject = noun.owner
    if head.text == "playing" and len(noun.words) == 1:
        return False
    if noun.determiner == "its" and noun.is_sound:
        if not any(word.sound in SIGNALS for word in noun.words):
            return False  # the sound of something already named
        noun = mention.subject = noun._replace(determiner="")
    before = noun.words[-2] if len(noun.words) > 1 else head
    if head.noun == "sound" and before.text in NOUNS["sounds_already"] and not noun.owner:
        mention.subject, mention.audible = NounPhrase(noun.words[:-1]), True
        return True
    counted = before.plural and before.sound not in ("", "noise") and before.noun not in tables.MASS
    if head.noun in ("sound", "noise") and counted:
        mention.subject = noun._replace(words=noun.words[:-1], plural=True, determiner="")
        return True  # "fireworks noises"
    plain_sound = before.sound and before.form == "base" and not before.kind and before is not head
    if (
        head.noun in ("sound", "noise")
        and plain_sound
        and before.noun not in tables.MASS | tables.ACTIVE
    ):
        mention.subject = noun._replace(words=noun.words[:-1], plural=False, determiner="")
        if head.plural:  # "beep sounds"
            words = (*noun.words[:-2], look_up(with_ing(before.verb)), head)
            mention.subject = noun._replace(words=words)
        return True
    if head.text == "noise" and before.kind in CREATURES and not noun.determiner:
        mention.subject = noun._replace(words=(*noun.words[:-1], look_up("noises")), plural=True)
    if head.noun == "echo" and (heard := sounding(noun)):  # "a ticking echo"
        mention.subject = NounPhrase(noun.words[: noun.words.index(heard) + 1])
        return True
    if head.text == "raining":
        mention.subject = NounPhrase((look_up("rain"),))
        mention.predicates, mention.parts = [Predicate(look_up("falls"), False, mention.parts)], ()
    if head.sound:  # "with a stamp" names only a tool
        tool = mention.link == "with" and head.form == "base" and not noun.owner
        return not (tool and head.noun in NOUNS["things_too"] - tables.COUNTABLE)
    if head.noun in SWAPS["heard_as"] or (head.noun in PLACES and not head.kind):
        return False  # it is salvaged as what is heard of it
    if head.noun in tables.SETTINGS and not head.kind:
        if head.noun == "video" and mention.audible and noun.determiner == "a":
            return True
        inner = [at for at, word in enumerate(noun.words) if word.sound not in ("", "noise")]
        if inner and head.noun in ("pattern", "rhythm", "motion", "level"):
            mention.subject = NounPhrase(noun.words[: inner[-1] + 1])
            return True
        return False
    if head.form == "ing":
        return mention.audible or (not head.group and mention.link == "then" and not mention.parts)
    if head.text in PRONOUNS or (head.text.endswith("ness") and not head.kind):
        return False
    if mention.audible or (mention.link == "then" and made_of_source(noun)):
        return True
    if mention.link == "run-on" or (mention.stated and _is_only_described(mention)):
        return False
    if head.kind == "human":
        if mention.stated and not mention.parts:
            return False
        return head.noun in NOUNS["heard_alone"] or (head.plural and head.noun in NOUNS["throngs"])
    if head.kind in ("", "thing"):
        behind = mention.link != "" and is_heard_afar(noun) and any(map(is_distance, mention.parts))
        listed = behind or (mention.link == "with" and is_clatter(noun))
        return listed or any(word.noun in tables.NOISY for word in noun.words)
    return True


def _is_only_described(mention: Mention) -> bool:
    """As in "the water is shallow". In "wind and water are mixed with..." it is listed as heard."""
    head = mention.subject.head
    ajar = head.noun in ("door", "gate")  # "the gate is open"
    return not mention.parts and (ajar or (head.kind == "water" and mention.link != "and"))
