"""The ways to deny a sound, and the choice of which of its verbs to deny."""

from workbench.prompts import tables
from workbench.prompts.agents import can_do, kind_of, verb_of
from workbench.prompts.forms import Denial
from workbench.prompts.inflection import with_ing
from workbench.prompts.lexicon import ANIMATE, VAGUE, look_up
from workbench.prompts.noun_wording import PRONOUNS, bare_noun, indefinite, is_countable
from workbench.prompts.phrases import NounPhrase, Part, Predicate
from workbench.prompts.statements import is_own_sound, is_plural, is_thing
from workbench.prompts.wording import complement, needs_more, verb_phrases

_ANYONE = frozenset({"someone", "somebody", "person", "everyone", "individual"})
# Kinds of speech that are not what a plain speaker does, so their denial needs no "other".
_OTHER_ALREADY = frozenset({"murmur", "mumble", "mutter", "whisper", "chatter"})
# "The engine does not idle" leaves it revving, so these are denied as a sound instead.
_STATES = VAGUE | {"idle", "rev", "sputter", "door"}
# "The sound of" adds nothing to these.
_NEED_NO_SOUND = frozenset(
    {"speech", "music", "static", "conversation", "narration", "dialogue", "distortion", "voice"}
)
_BETTER_AS_GERUNDS = frozenset(
    """honks screeches hums hisses buzzes rings rattles revs scrapes ticks bounces slams clops
    clangs quacks slurps rustles skids sputters spray sprays smacks whistles crinkles
    flows rinses sizzles crackles gurgles whirs""".split()  # noqa: SIM905
)
_TRAVEL = frozenset({"drive", "pass", "approach", "travel", "speed", "race", "fly"})
_NOT_ALONE = frozenset({"wash", "come", "go", "fill", "make", "collect", "turn", "work", "enter"})
_SOUNDING = ("blare", "go", "ring", "blow", "wail", "trigger")
_USUAL = {
    "wind": ("blow",),
    "rain": ("fall", "pour"),
    "thunder": ("rumble", "roar", "boom", "roll", "crash", "clap"),
    "music": ("play",),
    "shot": ("fire", "ring"),
    "explode": ("explode", "go"),
    "ring": (*_SOUNDING, "chime", "toll", "ding"),
    "honk": (*_SOUNDING, "honk", "toot", "beep"),
    "alarm": (*_SOUNDING, "beep", "buzz"),
    "siren": _SOUNDING,
    "whistle": _SOUNDING,
}


def deniable(subject: NounPhrase, predicates: tuple[Predicate, ...]) -> tuple[Predicate, ...]:
    """The predicates whose denial denies the sound. With none, the source is denied."""
    plain = (_without_noise(subject, predicate) for predicate in predicates)
    usable = [predicate for predicate in plain if predicate and predicate.group != "change"]
    if subject.head.kind and kind_of(subject) not in ANIMATE and subject.head.noun != "something":
        powered = subject.head.kind in ("vehicle", "engine", "machine", "water")
        usable = [
            p for p in usable if p.group and not (powered and p.group == "handle" and not p.passive)
        ]
    kept = usable[:2] if len(usable) > 1 and _needs_both(*usable[:2]) else usable[:1]
    if not any(p.object or needs_more(p) for p in usable):
        kept = usable[:1] + [p for p in usable[1:] if p.group not in VAGUE]
    for predicate in usable[1:]:
        if _sounds_besides(subject, predicate, kept):
            kept.append(predicate)
    head = subject.head
    if head.kind == "vehicle" and not all(p.group for p in predicates[:1]):
        return ()  # what it does first is unknown, and is denied only with the whole source
    if kept and kept[0].group == "speech":
        # Never "speaking or talking", and a cat that "communicates" is heard to meow.
        besides = [predicate for predicate in kept if predicate.group != "speech"]
        kept = kept[:1] + besides if kind_of(subject) == "human" else kept[1:] or kept
    if head.sound and head.noun not in tables.INSTRUMENTS and head.noun != "voice":
        # Wind that "does not rustle leaves" still blows.
        first = kept[0] if kept else None
        usual = first and not first.object and first.word.verb in _USUAL.get(head.sound, ())
        return (first._replace(parts=_particles(first)),) if first and usual else ()
    if kind_of(subject) == "water" and kept and (kept[0].object or kept[0].word.verb in _NOT_ALONE):
        return ()
    if head.kind == "machine" and kept and kept[0].object and kept[0].group == "play":
        return ()  # "performs its duties"
    if head.kind == "vehicle":
        kept = [_travelling(p) if p.word.verb in _TRAVEL else p for p in kept]
    return tuple(kept)


def _sounds_besides(subject: NounPhrase, predicate: Predicate, kept: list[Predicate]) -> bool:
    """Whether its sound would be left neither stated nor denied."""
    groups = {one.group for one in kept}
    if subject.head.kind == "vehicle" and predicate.word.verb == "drive":
        # A van that does not speed up or swerve may still drive.
        travels = any(p.group == "move" and p.word.verb in _TRAVEL for p in kept)
        return groups <= {"rev", "idle", "move"} and not travels
    if predicate.word.verb == "run" and all(one.word.verb == "start" for one in kept):
        return True
    if predicate.group in groups or predicate.word.group in (*VAGUE, "play"):
        return False
    return predicate.group != "hit" or kind_of(subject) != "water"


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


def _needs_both(first: Predicate, second: Predicate) -> bool:
    """Whether a denial of the first predicate alone would leave a sound, or half a phrase."""
    if second.object:
        alone = all((first.word.verb, part.text) in tables.PHRASAL for part in first.parts)
        shares_object = alone and first.word.verb in tables.TRANSITIVE
        names_sound = first.group in VAGUE and second.group not in VAGUE and not first.object
        return (shares_object and first.group != "move") or names_sound
    differs = second.group == "door" or second.group not in (first.group, *VAGUE)
    return differs and complement(first, True).count(" ") < 2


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
    elif predicates[0].passive or not is_own_sound(subject, predicates[0]):
        no_clauses, not_clauses = (no_clauses[1],) * 2, (not_clauses[1],) * 2
    sound = f"the sound of {some} {doing}".replace(" or ", " and ")
    first = predicates[0]
    own_sound = first.group not in _STATES or bool(subject.head.sound)
    own_sound = own_sound and (
        subject.head.noun not in tables.MASS or subject.head.sound == "music"
    )
    not_clauses, never = (_anything(not_clauses[0]), _anything(not_clauses[1])), _anything(never)
    definite = (
        bool(the)
        and own_sound
        and is_own_sound(subject, first)
        and not first.passive
        and first.word.verb != "breathe"
    )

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
    )


def _anything(text: str) -> str:
    return text.replace(" something", " anything").replace(" someone", " anyone")


def _name(noun: NounPhrase) -> str:
    """What can follow "the sound of": "splashing" for "a splashing noise"."""
    if noun.head.sound != "noise":
        return indefinite(noun)
    kept = bare_noun(noun).split()
    words = tuple(word for word in noun.words[:-1] if word.text.split()[-1] in kept)
    if noun.head.noun not in ("sound", "noise") or not words:
        return ""
    last = words[-1]
    if last.text.endswith("'s") or last.text in tables.ADJECTIVES:
        return ""
    named = (last.form == "ing" and last.group not in VAGUE) or (last.kind and not noun.head.plural)
    return indefinite(NounPhrase(words, plural=last.plural)) if named else ""


def noun_denial(noun: NounPhrase, other: bool) -> Denial:
    if noun.head.text in _BETTER_AS_GERUNDS and bare_noun(noun) == noun.head.text:
        noun = NounPhrase((look_up(with_ing(noun.head.noun)),))
    bare, plural = bare_noun(noun), is_plural(noun)
    be = "are" if plural else "is"
    if is_thing(noun) or bare in PRONOUNS:
        name, nobody, _, _ = _names(noun, other)
        the = any_ = f"the sound of {name}"
        no, plural, the_plural = f"no sound of {name}", False, False
    else:
        described = noun.head.sound == "noise" and bare != noun.head.text  # "a weird noise"
        other = other and noun.head.verb not in _OTHER_ALREADY and "background" not in bare
        other = other and not (described and bare.split()[0] in tables.QUALITIES)
        name = "" if other else _name(noun)
        no = nobody = f"no other {bare}" if other else f"no {bare}"
        countable = (
            is_countable(noun)
            or (noun.head.text == "noise" and noun.determiner in ("a", "an"))
            or indefinite(noun).startswith(("a ", "an "))
        )
        any_ = f"any other {bare}" if other else indefinite(noun) if countable else f"any {bare}"
        the_plural = plural
        if other:
            some = (
                "all other" if noun.head.sound == "noise" else "another" if countable else "other"
            )
            the = f"{some} {bare}"
        elif noun.head.noun in _NEED_NO_SOUND and not countable:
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
    )
