"""The ways to deny a sound, and the choice of which of its verbs to deny."""

from workbench.prompts import tables
from workbench.prompts.agents import can_do, kind_of, verb_of
from workbench.prompts.forms import Denial
from workbench.prompts.inflection import with_ing, with_s
from workbench.prompts.lexicon import ANIMATE, POWERED, VAGUE, Word, look_up
from workbench.prompts.lists import listed
from workbench.prompts.noun_wording import (
    PRONOUNS,
    bare_noun,
    indefinite,
    is_countable,
    is_one_noise,
)
from workbench.prompts.phrases import NounPhrase, Part, Predicate
from workbench.prompts.statements import is_mute, is_own_sound, is_plural, is_thing
from workbench.prompts.wording import complement, needs_more, verb_phrases

_ANYONE = frozenset({"someone", "somebody", "person", "everyone", "individual"})
# Kinds of speech that are not what a plain speaker does, so their denial needs no "other".
_OTHER_ALREADY = frozenset(
    """murmur mumble mutter whisper chatter announcement narration commentary monologue exclamation
    countdown commercial vocals echo reverberation ambiance ambience""".split()  # noqa: SIM905
)
# "The engine does not idle" leaves it revving, so these are denied as a sound instead.
_STATES = VAGUE | {"idle", "rev", "sputter", "door"}
# "The sound of" adds nothing to these.
_NEED_NO_SOUND = frozenset(
    {"speech", "music", "static", "conversation", "narration", "dialogue", "distortion", "voice"}
)
_BETTER_AS_GERUNDS = frozenset(
    """honks screeches hums hisses buzzes rings rattles revs scrapes ticks bounces slams clops
    clangs quacks slurps rustles skids sputters spray sprays smacks whistles crinkles
    flows rinses sizzles crackles gurgles whirs roars rumbles""".split()  # noqa: SIM905
)
# The gerunds of these name another sound, or none.
_NO_GERUND = frozenset(
    "burst call crash chatter bump laugh kiss spray flush cry drone thud beat".split()  # noqa: SIM905
)
_NAME_A_NOISE = frozenset(
    {"wind", "rain", "thunder", "traffic", "static", "water", "nature", "machinery", "gunfire"}
)
_TRAVEL = frozenset({"drive", "pass", "approach", "travel", "speed", "race", "fly"})
# A van that does not run does nothing else either.
_WHOLE_SOUND = frozenset({"run", "drive", "fly", "move", "travel"})
_NOT_ALONE = frozenset({"wash", "come", "go", "fill", "make", "collect", "turn", "work", "enter"})
_SOUNDING = ("blare", "go", "ring", "blow", "wail", "trigger")
_USUAL = {
    "wind": ("blow",),
    "rain": ("fall", "pour"),
    "thunder": ("rumble", "roar", "boom", "roll", "crash", "clap"),
    "music": ("play",),
    "shot": ("fire", "ring"),
    "explode": ("explode", "go"),
    "ring": (*_SOUNDING, "chime", "toll", "ding", "clang", "tinkle", "jingle", "peal"),
    "honk": (*_SOUNDING, "honk", "toot", "beep"),
    "alarm": (*_SOUNDING, "beep", "buzz"),
    "siren": _SOUNDING,
    "whistle": _SOUNDING,
}


def deniable(subject: NounPhrase, predicates: tuple[Predicate, ...]) -> tuple[Predicate, ...]:
    """The predicates whose denial denies the sound. With none, the source is denied."""
    head = subject.head
    plain = (_without_noise(subject, predicate) for predicate in predicates)
    usable = [predicate for predicate in plain if predicate and predicate.group != "change"]
    if head.kind and kind_of(subject) not in ANIMATE and head.noun != "something":
        powered = head.kind in (*POWERED, "water")
        usable = [p for p in usable if p.group or (p.passive and not powered)]
        usable = [p for p in usable if not (powered and p.group == "handle" and not p.passive)]
    if head.kind == "vehicle" and not all(p.group for p in predicates[:1]):
        return ()  # what it does first is unknown, and is denied only with the whole source
    if not usable:
        return ()
    if head.sound and head.noun not in tables.INSTRUMENTS and head.noun != "voice":
        return _usual_verb(head, usable)
    kept = _heard_in_name(subject, usable)
    for predicate in usable:
        if not any(_goes_with(subject, predicate, earlier) for earlier in kept):
            kept.append(predicate)
    if kind_of(subject) == "water" and (kept[0].object or kept[0].word.verb in _NOT_ALONE):
        return ()
    if head.kind == "machine" and kept[0].object and kept[0].group == "play":
        return ()  # "performs its duties"
    if head.kind == "vehicle":
        kept = [_travelling(p) if p.word.verb in _TRAVEL else p for p in kept]
    return tuple(kept)


def _usual_verb(head: Word, predicates: list[Predicate]) -> tuple[Predicate, ...]:
    """For a source that is a sound: wind that "does not rustle leaves" still blows."""
    first, *rest = predicates
    usual = not first.object and first.word.verb in _USUAL.get(head.sound, ())
    # Rain that does not fall does not splash, but a bell that does not ring may still tick.
    alone = head.sound in ("rain", "wind") or all(p.group in (*VAGUE, first.group) for p in rest)
    return (first._replace(parts=_particles(first)),) if usual and alone else ()


def _heard_in_name(subject: NounPhrase, predicates: list[Predicate]) -> list[Predicate]:
    """The "rustle" of "rustling leaves move", which their not moving would not deny."""
    if any(one.passive or one.group not in VAGUE for one in predicates):
        return []
    heard = [word for word in subject.words[:-1] if word.form == "ing" and word.group not in VAGUE]
    named = set(bare_noun(subject).split())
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
    whole = subject.head.kind in POWERED and first.verb in _WHOLE_SOUND and not earlier.parts
    return unfinished or whole or predicate.group in ("silent", "occur", "emit")


def _travelling(predicate: Predicate) -> Predicate:
    """Without the road or the distance that it covers."""
    return predicate._replace(parts=tuple(p for p in predicate.parts if p.role != "object"))


def _without_noise(subject: NounPhrase, predicate: Predicate) -> Predicate | None:
    """Shortens "makes a whirring noise" to "whirs", which can follow "the sound of"."""
    target = predicate.object
    if not target or not target.is_sound or predicate.word.group != "emit":
        return predicate
    if subject.head.text == "something":
        return _as_noise(predicate, target)
    if kind_of(subject) == "human":
        verb = verb_of(target.head)
        if verb and verb.group != "speech" and tables.GROUP_MAKER[verb.group] == "human":
            return Predicate(verb)
        if bare_noun(target) in ("sound", "sounds"):  # never "the sound of a man making sounds"
            noises = NounPhrase((look_up("noises"),), plural=True)
            return predicate._replace(parts=(Part("object", "", noises),))
        return _as_noise(predicate, target)
    for word in reversed(target.words):
        verb = verb_of(word) if word.sound else None
        if verb and can_do(subject, verb, False):
            return Predicate(verb)
    return None if target.head.sound == "noise" else predicate


def _as_noise(predicate: Predicate, target: NounPhrase) -> Predicate:
    """Never "the sound of something making a clicking sound"."""
    if target.head.noun != "sound":
        return predicate
    noise = look_up("noises" if target.head.plural else "noise")
    noun = target._replace(
        words=(*target.words[:-1], noise), determiner="" if noise.plural else "a"
    )
    return predicate._replace(parts=(Part("object", "", noun),))


def _particles(predicate: Predicate) -> tuple[Part, ...]:
    return tuple(part for part in predicate.parts if part.role == "particle")


def _names(subject: NounPhrase, other: bool) -> tuple[str, str, str, bool]:
    """The subject as "a dog", "no dog" and "the dog" (empty if it has no such form); its number."""
    bare = bare_noun(subject)
    if bare in _ANYONE or bare == "something":
        some, no = ("something", "nothing") if bare == "something" else ("someone", "no one")
        if other:
            return f"{some} else", f"{no} else", "", False
        return ("a person" if bare == "person" else some), no, "", False
    plural = is_plural(subject)
    if not other:
        return indefinite(subject), f"no {bare}", "" if subject.partners else f"the {bare}", plural
    some = f"another {bare}" if is_countable(subject) else f"other {bare}"
    return some, f"no other {bare}", "", plural


def clause_denial(subject: NounPhrase, predicates: tuple[Predicate, ...], other: bool) -> Denial:
    some, no, the, plural = _names(subject, other)
    be, do = ("are", "do") if plural else ("is", "does")
    doing = verb_phrases(predicates, "ing", True, "or")
    if predicates[0].passive:
        base = does = doing
        doing = f"being {doing}"
        no_clauses = (f"{no} {be} {does}", f"{no} {be} {doing}")
        not_clauses = (f"{the} {be} not {base}", f"{the} {be} not {doing}")
        never = f"{the} {be} never {does}"
    else:
        base = verb_phrases(predicates, "base", True, "or")
        does = base if plural else verb_phrases(predicates, "s", True, "or")
        no_clauses = (f"{no} {does}", f"{no} {be} {doing}")
        not_clauses = (f"{the} {do} not {base}", f"{the} {be} not {doing}")
        never = f"{the} never {does}"
    if subject.partners:
        no_clauses = (f"you hear {no} {doing}",) * 2
    elif not _suits_simple_tense(subject, predicates[0]):
        no_clauses, not_clauses = (no_clauses[1],) * 2, (not_clauses[1],) * 2
    doing = doing.replace("sounding its horn", "blowing its horn")  # after "the sound of"
    sound = f"the sound of {some} {doing}".replace(" or ", " and ")
    first = predicates[0]
    own_sound = first.group not in _STATES or bool(subject.head.sound)
    own_sound = own_sound and (
        subject.head.noun not in tables.MASS or subject.head.sound == "music"
    )
    not_clauses, never = (_anything(not_clauses[0]), _anything(not_clauses[1])), _anything(never)
    definite = bool(the) and own_sound and _suits_simple_tense(subject, first)

    unheard = f"{no} {'is' if no.endswith(' can') else 'can be'} heard {doing}"
    return Denial(
        the=sound,
        the_plural=False,
        any=f"{some} {doing}",
        no=f"{no} {_anything(doing)}",
        no_plural=plural,
        no_clauses=tuple(map(_anything, no_clauses)),
        not_clauses=not_clauses if definite else (),
        never=never if definite else "",
        unheard=_anything(no_clauses[1] if first.passive else unheard),
        subject=some,
        name=f"{some} {doing}",
        is_other=other,
    )


def _suits_simple_tense(subject: NounPhrase, predicate: Predicate) -> bool:
    """ "No one breathes" would be about more than a sound."""
    active = not predicate.passive and predicate.word.verb != "breathe"
    return active and is_own_sound(subject, predicate)


def _anything(text: str) -> str:
    return text.replace(" something", " anything").replace(" someone", " anyone")


def _as_gerund(noun: NounPhrase) -> str:
    """ "The sound of knocking" reads better than "the sound of knocks"."""
    head = noun.head
    if head.form not in ("base", "s") or head.verb not in tables.COUNTABLE or noun.owner:
        return ""
    if head.noun in tables.NOUN_GROUP or head.noun in _NO_GERUND:
        return ""
    return bare_noun(noun).removesuffix(head.text) + with_ing(head.verb)


def _name(noun: NounPhrase) -> str:
    """What can follow "the sound of": "splashing" for "a splashing noise"."""
    if noun.partners:
        names = [_name(one) for one in (*noun.partners, noun._replace(partners=()))]
        return listed(list(dict.fromkeys(names)), "or") if all(names) else ""
    if noun.head.sound != "noise":
        return _as_gerund(noun) or indefinite(noun)
    kept = bare_noun(noun).split()
    words = tuple(word for word in noun.words[:-1] if word.text.split()[-1] in kept)
    if noun.head.noun not in ("sound", "noise") or not words:
        return ""
    last = words[-1]
    if last.text.endswith("'s") or last.text in tables.ADJECTIVES:
        return ""
    doing = next((w for w in noun.words[:-2] if w.form == "ing" and w.group not in VAGUE), None)
    if doing and last.kind:  # "a crying baby sound"
        return f"{indefinite(NounPhrase((last,), plural=last.plural))} {doing.text}"
    named = (last.form == "ing" and last.group not in VAGUE) or last.noun in _NAME_A_NOISE
    named = named or (bool(last.kind) and not noun.head.plural)
    return indefinite(NounPhrase(words, plural=last.plural)) if named else ""


def uncounted(noun: NounPhrase) -> NounPhrase:
    """ "Hissing" for "hisses", which reads better denied or faint."""
    if noun.partners:
        return _of_one_number(noun)
    if noun.head.text in _BETTER_AS_GERUNDS and bare_noun(noun) == noun.head.text:
        return NounPhrase((look_up(with_ing(noun.head.noun)),))
    return NounPhrase((look_up("wind"),)) if noun.head.text in ("winds", "gusts") else noun


def _of_one_number(noun: NounPhrase) -> NounPhrase:
    """No verb agrees with "pops or explosion", and no article with "sizzling or pop"."""
    items = [*noun.partners, noun._replace(partners=())]
    if not noun.is_sound or len({(one.head.plural, is_countable(one)) for one in items}) == 1:
        return noun
    gerunds = any(not (one.head.plural or is_countable(one)) for one in items)
    *others, last = (_as_many(one, gerunds) for one in items)
    return last._replace(partners=tuple(others))


def _as_many(noun: NounPhrase, as_gerund: bool) -> NounPhrase:
    head = noun.head
    if as_gerund and head.form in ("base", "s") and head.noun not in _NO_GERUND:
        return NounPhrase((*noun.words[:-1], look_up(with_ing(head.verb))))
    if is_countable(noun) and " " not in head.text:
        return NounPhrase((*noun.words[:-1], look_up(with_s(head.noun))), plural=True)
    return noun


def noun_denial(noun: NounPhrase, other: bool) -> Denial:
    bare, plural = bare_noun(noun), is_plural(noun)
    be = "are" if plural else "is"
    mute = is_mute(noun)
    if is_thing(noun) or bare in PRONOUNS:
        name, nobody, _, _ = _names(noun, other)
        the = any_ = f"the sound of {name}"
        no, plural, the_plural = f"no sound of {name}", False, False
        nobody, be = (no, "is") if mute else (nobody, be)
    else:
        described = noun.head.sound == "noise" and bare != noun.head.text  # "a weird noise"
        other = other and _OTHER_ALREADY.isdisjoint((noun.head.verb, noun.head.noun))
        other = other and "background" not in bare
        other = other and not (described and bare.split()[0] in tables.QUALITIES)
        name = "" if other else _name(noun)
        no = nobody = f"no other {bare}" if other else f"no {bare}"
        counted = is_countable(noun) or is_one_noise(noun)
        countable = counted or indefinite(noun).startswith(("a ", "an "))
        any_ = f"any other {bare}" if other else indefinite(noun) if countable else f"any {bare}"
        the_plural = plural
        if other:
            some = (
                "all other" if noun.head.sound == "noise" else "another" if countable else "other"
            )
            the = f"{some} {bare}"
        elif (noun.head.noun in _NEED_NO_SOUND or noun.head.sound == "static") and not countable:
            the = bare
        elif name:
            the, the_plural = f"the sound of {name.replace(' or ', ' and ')}", False
        else:
            the = f"the {bare}" if bare == noun.head.text else any_.removeprefix("any ")

    return Denial(
        the=the,
        the_plural=the_plural,
        any=any_,
        no=no,
        no_plural=plural,
        no_clauses=(f"{nobody} {be} heard", f"{nobody} {be} audible"),
        unheard=f"{nobody} can be heard",
        name=name,
        is_other=other,
        mute=mute,
    )
