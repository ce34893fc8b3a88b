"""Saves the sound in a mention that reads as none, such as "a hammering action"."""

from collections.abc import Iterator

from workbench.prompts.grammar.mentions import SOMEONE, Mention, is_distance
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.hearing.asides import GASES, sounding
from workbench.prompts.hearing.lists import DEEDS, GERUNDS, NOUNS, SWAPS
from workbench.prompts.hearing.scenes import SCENES, sound_of_scene
from workbench.prompts.hearing.voices import further_voice
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_ing
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE, Word, look_up


def salvaged(mention: Mention, kept: list[Mention]) -> Mention | None:
    """The plain sound that is left of it, if there is one that no kept mention names."""
    if meant := further_voice(mention, kept):
        return meant
    if deed := _with_a_doer(mention, kept):
        return None if is_accounted_for(deed, kept) else deed
    predicate = mention.predicates[0] if mention.predicates else None
    noun = None if mention.shares_subject else _in_subject(mention, predicate, kept)
    if noun is None and predicate:
        noun = _in_predicate(mention, predicate)
    if noun is None:
        return None
    parts = tuple(filter(is_distance, predicate.parts if predicate else mention.parts))
    saved = Mention(noun, [], parts, mention.spans, mention.link, audible=True)
    return None if is_accounted_for(saved, kept) else saved


def is_accounted_for(mention: Mention, kept: list[Mention]) -> bool:
    """Whether a kept mention names its sound or its source."""
    heard = [word for one in kept for word in _heard_words(one)]
    names = {word.noun for word in heard}
    sounds = {group for word in heard for group in (word.sound, word.group)} - VAGUE - {"noise"}
    own = list(_heard_words(mention))
    if any(word.sound in sounds or (word.group in sounds and not word.kind) for word in own):
        return True
    return any(word.kind and word.noun in names for word in own)


def _heard_words(mention: Mention) -> Iterator[Word]:
    nouns = [mention.subject]
    for predicate in mention.predicates:
        yield predicate.word
        nouns += [predicate.object] if predicate.object else []
    while nouns:
        noun = nouns.pop()
        yield from noun.words
        nouns += [*noun.partners, *([noun.owner] if noun.owner else [])]


def _named(*texts: str) -> NounPhrase:
    return NounPhrase(tuple(map(look_up, texts)))


def _in_subject(
    mention: Mention, predicate: Predicate | None, kept: list[Mention]
) -> NounPhrase | None:
    noun = mention.subject
    head, modifiers = noun.head, noun.words[:-1]
    if predicate and predicate.group == "change" and predicate.word.verb not in DEEDS["going_on"]:
        return None
    if head.kind in (*ANIMATE, "water") and sounding(noun):
        return noun  # "a wailing child is carried off"
    misread_verb = head.form in ("s", "ing") and (head.group in VAGUE or head.group == "play")
    if head.noun in NOUNS["empty_heads"] or (misread_verb and not head.kind):
        for at in range(len(modifiers) - 1, -1, -1):
            word = modifiers[at]
            if word.text == "musical":
                return _named("music")
            named = word.form == "ing" or not word.verb or word.noun in tables.NOUN_GROUP
            named = named or (word.noun in tables.COUNTABLE and not misread_verb)
            if (word.sound not in ("", "noise") and named) or word.noun in GASES:
                return NounPhrase(noun.words[: at + 1], plural=word.plural)
    if head.noun in GASES and noun.portion.endswith(("burst of", "gust of", "spurt of")):
        return NounPhrase((look_up("burst"),), "a", owner=_named(head.text), owner_link="of")
    if head.noun in SCENES:
        return sound_of_scene(mention, kept)
    if head.noun in SWAPS["tones"] and _is_described(mention, not kept):
        return noun._replace(words=(*modifiers, look_up(SWAPS["tones"][head.noun])), owner=None)
    if head.noun in SWAPS["sound_of"] and _is_only_named(mention, predicate):
        name = look_up(SWAPS["sound_of"][head.noun])
        return NounPhrase((name,), plural=name.plural)
    listed = mention.audible or mention.link == "then" or any(map(is_distance, mention.parts))
    plain = not (predicate or noun.owner) and all(word.form != "ing" for word in modifiers)
    if listed and plain and head.noun in SWAPS["heard_as"]:
        return _named(*SWAPS["heard_as"][head.noun].split())
    stroke = head.form == "base" and head.verb in GERUNDS["strokes"] and mention.link != "run-on"
    if stroke and not predicate:
        return _named(with_ing(head.verb))
    if head.noun in ("blade", "rotor", "wheel") and any(w.kind in POWERED for w in modifiers):
        return None if predicate or mention.link == "run-on" else noun
    return noun if not predicate and _is_a_motion(noun) else None


def _is_only_named(mention: Mention, predicate: Predicate | None) -> bool:
    """Whether nothing is done to it or with it, so that it is there only for its sound."""
    if mention.link == "run-on" or mention.subject.determiner in ("its", "his", "her", "their"):
        return False
    if predicate is None:
        return mention.link != "with" or mention.subject.head.noun not in NOUNS["extensions"]
    return predicate.group in VAGUE and not (predicate.object or predicate.passive)


def _with_a_doer(mention: Mention, kept: list[Mention]) -> Mention | None:
    """ "Leafing through a book" is what someone does."""
    noun, parts = mention.subject, mention.parts
    verb = next((word for word in noun.words if not word.adjective), noun.head)
    if mention.predicates or verb.form != "ing" or noun.determiner or mention.link == "run-on":
        return None
    if verb.verb == "blow" and noun.head.noun == "nose":
        parts = (Part("object", "", NounPhrase((noun.head,), "their")),)
    elif verb is not noun.head:
        return None
    elif noun.owner and verb.group in ("play", "handle") and noun.owner.head.noun != "music":
        parts = (Part("object", "", noun.owner),)
    elif verb.verb == "run" and kept and all(map(_is_of_the_living, kept)):
        return Mention(SOMEONE, [Predicate(verb)], (), mention.spans, mention.link)
    elif not (verb.group == "handle" or verb.verb in ("drive", "ride", "look", "go")):
        return None
    named = (one.role == "object" or (one.noun and one.noun.head.kind) for one in parts[:1])
    if not (any(named) or (parts and not kept)):
        return None
    return Mention(SOMEONE, [Predicate(verb, False, parts[:1])], (), mention.spans, mention.link)


def _is_of_the_living(mention: Mention) -> bool:
    """Beside such a sound it is feet that run, and not a motor or a tap."""
    head = mention.subject.head
    voiced = tables.GROUP_MAKER.get(head.sound) in ("human", "animal") or head.sound == "shot"
    return voiced or (head.kind in ANIMATE and not any(one.object for one in mention.predicates))


def _is_described(mention: Mention, alone: bool) -> bool:
    """As "an eerie pitch" is when it opens a caption, and "with a high pitch" is not."""
    noun = mention.subject
    described = len(noun.words) > 1 and not any(word.kind for word in noun.words)
    return described and (
        alone or (mention.link in ("", "then") and noun.determiner in ("a", "an"))
    )


def _is_a_motion(noun: NounPhrase) -> bool:
    """As "a slow rocking" is, where "rocking" alone may be a stray verb."""
    head = noun.head
    if head.form != "ing" or not all(word.adjective for word in noun.words[:-1]):
        return False
    if noun.determiner == "some" and head.group == "handle":
        return True
    return head.verb in GERUNDS["busy_hands"] or (
        len(noun.words) > 1 and head.verb in GERUNDS["motions"]
    )


def _in_predicate(mention: Mention, predicate: Predicate) -> NounPhrase | None:
    verb, target = predicate.word, predicate.object
    if verb.verb in DEEDS["attending"] and not predicate.passive:
        noun = target or next((p.noun for p in predicate.parts if p.text == "to"), None)
        return noun._replace(determiner="") if noun and _is_worth_hearing(noun) else None
    if predicate.passive and mention.subject.head.kind == "human" and verb.group in SWAPS["aimed"]:
        return NounPhrase(
            (look_up(SWAPS["aimed"][verb.group]),), "a" if verb.group == "shot" else ""
        )
    listed = mention.shares_subject and mention.subject.is_sound and not mention.subject.plural
    listed = listed and (mention.link == "then" or (verb.form == "ing" and not predicate.parts))
    if listed and verb.verb in GERUNDS["sounds"] and not predicate.passive:
        return _named(with_ing(verb.verb))  # the next of a list, and no verb of the last
    if verb.group in ("emit", "change") and target and not predicate.passive:
        if mention.subject.head.sound not in ("", "noise"):
            return None  # "a hum gives a low tone" is one sound
        named = any(word.sound not in ("", "noise") for word in target.words)
        plain = target.determiner in ("", "a", "an", "some") and target.head.sound != "music"
        return target if named and plain and target.is_sound else None
    return None


def _is_worth_hearing(noun: NounPhrase) -> bool:
    head = noun.head
    if noun.determiner in ("its", "his", "her", "their"):
        return False
    if head.sound == "music" and noun.determiner == "the":
        return False  # it is what someone else in the caption plays
    alive = head.kind in ("bird", "insect") or head.kind in POWERED
    return head.sound not in ("", "noise") or alive or head.noun in NOUNS["attended"]
