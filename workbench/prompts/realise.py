"""Builds an event's forms: how to state it, weaken it and deny it."""

from functools import lru_cache

from workbench.prompts import tables
from workbench.prompts.forms import Denial, Forms, Statement, is_faint
from workbench.prompts.grouping import Group
from workbench.prompts.inflection import with_article
from workbench.prompts.lexicon import ANIMATE, VAGUE, Word, look_up
from workbench.prompts.mentions import Mention, can_do, kind_of
from workbench.prompts.phrases import NounPhrase, Part, Predicate
from workbench.prompts.simplify import verb_of
from workbench.prompts.typerule import marker_words
from workbench.prompts.wording import (
    PRONOUNS,
    bare_noun,
    complement,
    full_noun,
    indefinite,
    is_countable,
    part_text,
    verb_phrases,
)

_ANYONE = frozenset({"someone", "somebody", "person", "everyone", "individual"})
_MOST_VERBS = 3
# Nobody "walks faintly": these are faintly heard.
_DEEDS = VAGUE | {
    "walk",
    "swim",
    "write",
    "dial",
    "door",
    "eat",
    "drink",
    "cut",
    "stir",
    "hit",
    "rub",
    "tear",
    "cock",
    "hooves",
    "type",
}
# Kinds of speech that are not what a plain speaker does, so their denial needs no "other".
_OTHER_ALREADY = frozenset({"murmur", "mumble", "mutter", "whisper", "chatter"})
_PLAIN_CHANGES = frozenset({"stop", "slow", "fade", "decelerate", "shut", "turn", "come", "die"})
# "The engine does not idle" leaves it revving, so these are denied as a sound instead.
_STATES = VAGUE | {"idle", "rev", "sputter", "door"}


def realise(group: Group, groups: list[Group]) -> Forms:
    lead = _lead(group)
    # Only these can name a sound that another event names too, as "in the rain" does.
    taken = {i.group for other in groups if other is not group for i in other.identities} - VAGUE
    predicates = [_without(predicate, taken) for predicate in _predicates(group, lead)]
    more = tuple(
        mention.subject
        for mention in group.mentions
        if mention is not lead and not mention.predicates and mention.subject.is_sound
    )
    forms = _forms(lead.subject, tuple(predicates), lead.parts, more, group.covers_another)
    return forms._replace(follows=True) if group.mentions[0].link == "then" else forms


def overlap(a: Forms, b: Forms) -> bool:
    """Whether one event's denial names the other, as "no thunder" does "a thunder clap"."""
    return a.absent.no == b.absent.no or _names_part_of(a, b) or _names_part_of(b, a)


def _names_part_of(denied: Forms, kept: Forms) -> bool:
    if denied.absent.subject or denied.absent_otherwise:
        return False
    named = _lemmas(denied.absent.no)
    return bool(named) and named <= _lemmas(kept.present.noun)


@lru_cache(maxsize=1 << 14)
def _lemmas(text: str) -> frozenset[str]:
    words = map(look_up, text.lower().split())
    return frozenset(w.verb or w.noun for w in words if not w.role and w.sound != "noise") - {""}


def _predicates(group: Group, lead: Mention) -> list[Predicate]:
    """What the lead's subject does, less what repeats it or would not read well beside it."""
    if not lead.predicates:
        return []
    chosen: list[Predicate] = []
    for mention in group.mentions:
        if mention.subject.head.text != lead.subject.head.text or not mention.predicates:
            continue
        predicate = mention.predicates[0]
        group_name, verb = predicate.group, predicate.word.verb
        if predicate.passive != lead.predicates[0].passive:
            continue
        if mention is not lead:
            repeats = any(
                verb == earlier.word.verb
                or (group_name == earlier.group and not mention.shares_subject)
                for earlier in chosen or lead.predicates
            )
            plain_change = verb in _PLAIN_CHANGES and not predicate.object
            empty = group_name in ("move", "run", "emit") and bool(chosen) and not predicate.parts
            if repeats or not group_name or (group_name == "change" and not plain_change):
                continue
            if verb in ("do", "have", "try") or (empty and group_name == chosen[0].group):
                continue
        chosen.append(predicate)
    return chosen[:_MOST_VERBS]


def _lead(group: Group) -> Mention:
    """The mention that names the event best: one with a source and a verb, if there is one."""
    if len(group.mentions) == 1:
        return group.mentions[0]
    return max(
        zip(group.mentions, group.identities, strict=True),
        key=lambda pair: (
            any(p.group != "change" for p in pair[0].predicates),
            bool(pair[0].subject.head.sound) and not pair[0].predicates,
            pair[1].source not in ("", "something"),
        ),
    )[0]


def _without(predicate: Predicate, taken: set[str]) -> Predicate:
    def clashes(part: Part) -> bool:
        if part.role == "purpose":
            return look_up(part.text.split()[1]).group in taken
        return (
            part.role == "place"
            and bool(part.noun)
            and any(
                word.sound in taken
                for word in part.noun.words  # type: ignore[union-attr]
            )
        )

    if not any(map(clashes, predicate.parts)):
        return predicate
    return predicate._replace(parts=tuple(p for p in predicate.parts if not clashes(p)))


@lru_cache(maxsize=1 << 15)
def _forms(
    subject: NounPhrase,
    predicates: tuple[Predicate, ...],
    parts: tuple[Part, ...],
    more: tuple[NounPhrase, ...],
    covers_another: bool,
) -> Forms:
    if predicates:
        present = _clause_statement(subject, predicates, False)
    else:
        present = _noun_statement(subject, parts, more)
    very = "very " if is_faint(present.noun) else ""
    if predicates and predicates[0].word.verb in ("cease", "disappear"):
        present = _noun_statement(subject, (), ())
    if not predicates and (spelled_out := _as_clause(subject, more)):
        opens = subject.head.group == "door"  # "the closing of a door" is stiff
        subject, predicates = spelled_out
        present = _clause_statement(subject, predicates, False) if opens and predicates else present
    predicates = _deniable(subject, predicates)
    if predicates:
        faint = _faint_clause(subject, predicates, very)
        absent = _clause_denial(subject, predicates, False)
        otherwise = _clause_denial(subject, predicates, True) if covers_another else None
    else:
        faint = (_faint_noun(subject, very),)
        absent = _noun_denial(subject, False)
        otherwise = _noun_denial(subject, True) if covers_another else None
    markers = marker_words(" ; ".join([present.noun, *present.clauses, absent.any]))
    return Forms(present, faint, absent, otherwise, markers=markers)


def _deniable(subject: NounPhrase, predicates: tuple[Predicate, ...]) -> tuple[Predicate, ...]:
    """The one or two predicates whose denial denies the sound. With none, the source is denied."""
    usable = [predicate for predicate in predicates if predicate.group != "change"]
    if subject.head.kind and kind_of(subject) not in ANIMATE and subject.head.noun != "something":
        powered = subject.head.kind in ("vehicle", "engine", "machine", "water")
        usable = [p for p in usable if p.group and not (powered and p.group == "handle")]
    kept = usable[:2] if len(usable) > 1 and _needs_both(*usable[:2]) else usable[:1]
    head = subject.head
    if head.sound and head.noun not in tables.INSTRUMENTS and head.noun != "voice":
        # Wind that "does not rustle leaves" still blows.
        first = kept[0] if kept else None
        usual = first and not first.object and first.word.verb in _USUAL.get(head.sound, ())
        return (first._replace(parts=_particles(first)),) if first and usual else ()
    if kind_of(subject) == "water" and kept and kept[0].object:
        return ()
    return tuple(kept)


def _needs_both(first: Predicate, second: Predicate) -> bool:
    """Whether a denial of the first predicate alone would leave a sound, or half a phrase."""
    if second.object:
        shares_object = not first.parts and first.word.verb in tables.TRANSITIVE
        names_sound = first.group in VAGUE and second.group not in VAGUE and not first.object
        return (shares_object and first.group != "move") or names_sound
    differs = second.group == "door" or second.group not in (first.group, *VAGUE)
    return differs and complement(first, True).count(" ") < 2


_SOUNDING = ("sound", "blare", "go", "ring", "blow", "wail", "trigger")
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


def _particles(predicate: Predicate) -> tuple[Part, ...]:
    return tuple(part for part in predicate.parts if part.role == "particle")


def _as_clause(
    noun: NounPhrase, more: tuple[NounPhrase, ...]
) -> tuple[NounPhrase, tuple[Predicate, ...]] | None:
    """ "The hum of a fan" as "a fan hums", which is easier to deny."""
    owner = noun.owner
    if owner is None or not (noun.is_sound or noun.head.noun == "voice"):
        return None
    if not owner.head.kind and owner.head.noun not in tables.ACTIVE:
        return None
    verbs: list[Word] = []
    for one in (noun, *more):
        verb = verb_of(one.head)
        if verb and can_do(owner, verb, False):
            verbs.append(verb)
    return owner, tuple(map(Predicate, verbs[:_MOST_VERBS]))


def _clause_statement(
    subject: NounPhrase, predicates: tuple[Predicate, ...], pared: bool, after: str = ""
) -> Statement:
    name = indefinite(subject).replace(" or ", " and ") if pared else full_noun(subject, True)
    plural = _is_plural(subject) if pared and not subject.partners else subject.plural
    be = "are" if plural else "is"
    doing = verb_phrases(predicates, "ing", pared) + after
    if predicates[0].passive:
        clauses = (f"{name} {be} {doing}", f"{name} {be} being {doing}")
        return Statement(f"{name} being {doing}", plural, clauses)
    does = verb_phrases(predicates, "base" if plural else "s", pared) + after
    clauses = (f"{name} {does}", f"{name} {be} {doing}")
    return Statement(f"{name} {doing}", plural, clauses, subject=name)


def _is_plural(noun: NounPhrase) -> bool:
    return noun.head.plural or noun.head.text == "other"


def _is_thing(noun: NounPhrase) -> bool:
    """Whether it must be called "the sound of" something."""
    head = noun.head
    if head.form == "ing" and head.noun not in tables.SETTINGS:
        return not head.sound
    return not head.sound or head.noun in tables.INSTRUMENTS


def _noun_statement(
    noun: NounPhrase, parts: tuple[Part, ...], more: tuple[NounPhrase, ...]
) -> Statement:
    text = full_noun(noun, True)
    if noun.owner and (sharing := [one for one in more if one.owner == noun.owner]):
        first = full_noun(noun._replace(owner=None), True)  # "the humming", as its link is "of"
        second = full_noun(sharing[-1]._replace(determiner=""), True).removeprefix("the ")
        text = f"{first} and {second}"
    if not noun.owner and noun.determiner == "the" and not _is_thing(noun):
        text = full_noun(noun._replace(determiner=""), True)
    rest = "".join(f" {text}" for text in map(part_text, parts) if text)
    if _is_thing(noun):
        text = full_noun(noun._replace(determiner=""), True) if noun.determiner == "the" else text
        return Statement(f"the sound of {text}{rest}", False)
    return Statement(text + rest, noun.plural)


def _faint_clause(
    subject: NounPhrase, predicates: tuple[Predicate, ...], very: str
) -> tuple[Statement, ...]:
    plain = _clause_statement(subject, predicates, True)
    name = indefinite(subject).replace(" or ", " and ")
    heard = f"{name} can be {very}faintly heard {plain.noun.removeprefix(name).lstrip()}"
    sound = f"the {very}faint sound of {plain.noun}"
    first = predicates[0]
    quiet_way = first.word.group not in _DEEDS or first.word.verb in ("blow", "sound", "wail")
    if len(predicates) > 1 or first.object or first.passive or not quiet_way:
        return Statement(sound, False, faint=True), Statement(sound, False, (heard, heard), True)
    with_adverb = _clause_statement(subject, predicates, True, f" {very}faintly")
    return with_adverb._replace(faint=True), with_adverb._replace(
        noun=sound, faint=True, subject=""
    )


def _faint_noun(noun: NounPhrase, very: str) -> Statement:
    if _is_thing(noun) or noun.head.noun in ("rain", "traffic", "voice", "storm", "thunderstorm"):
        return Statement(f"the {very}faint sound of {indefinite(noun)}", False, faint=True)
    text = f"{very}faint {bare_noun(noun)}"
    return Statement(
        with_article(text) if is_countable(noun) else text, _is_plural(noun), faint=True
    )


def _names(subject: NounPhrase, other: bool) -> tuple[str, str, str, bool]:
    """The subject as "a dog", "no dog" and "the dog" (empty if it has no such form); its number."""
    bare = bare_noun(subject)
    if bare in _ANYONE or bare == "something":
        some, no = ("something", "nothing") if bare == "something" else ("someone", "no one")
        if other:
            return f"{some} else", f"{no} else", "", False
        return ("a person" if bare == "person" else some), no, "", False
    plural = _is_plural(subject)
    if not other:
        return indefinite(subject), f"no {bare}", "" if subject.partners else f"the {bare}", plural
    some = f"another {bare}" if is_countable(subject) else f"other {bare}"
    return some, f"no other {bare}", "", plural


def _clause_denial(subject: NounPhrase, predicates: tuple[Predicate, ...], other: bool) -> Denial:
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
    sound = f"the sound of {some} {doing}"
    first = predicates[0]
    own_sound = first.group not in _STATES or bool(subject.head.sound)
    if not the or not (own_sound or (kind_of(subject) in ANIMATE and first.object)):
        not_clauses = (f"{sound} is not heard", f"{sound} cannot be heard")
        never = f"{sound} is never heard"

    return Denial(
        the=sound,
        the_plural=False,
        any=f"{some} {doing}",
        no=f"{no} {_anything(doing)}",
        no_plural=plural,
        no_clauses=tuple(map(_anything, no_clauses)),
        not_clauses=not_clauses
        if not_clauses[0].startswith(sound)
        else tuple(map(_anything, not_clauses)),
        never=never if never.startswith(sound) else _anything(never),
        unheard=f"{no} can be heard {_anything(doing)}",
        subject=some,
    )


def _anything(text: str) -> str:
    return text.replace(" something", " anything").replace(" someone", " anyone")


def _noun_denial(noun: NounPhrase, other: bool) -> Denial:
    bare, plural = bare_noun(noun), _is_plural(noun)
    if _is_thing(noun) or bare in PRONOUNS or noun.words[0].text.endswith("'s"):
        some = _names(noun, other)[0]
        the = any_ = f"the sound of {some}"
        no, plural = f"no sound of {some}", False
    elif other and noun.head.verb not in _OTHER_ALREADY:
        the, any_, no = f"the other {bare}", f"any other {bare}", f"no other {bare}"
    else:
        the, no = f"the {bare}", f"no {bare}"
        any_ = with_article(bare) if is_countable(noun) else f"any {bare}"
    be = "are" if plural else "is"
    return Denial(
        the=the,
        the_plural=plural,
        any=any_,
        no=no,
        no_plural=plural,
        no_clauses=(f"{no} {be} heard", f"{no} {be} audible"),
        not_clauses=(f"{the} {be} not heard", f"{the} {be} not audible"),
        never=f"{the} {be} never heard",
        unheard=f"{no} can be heard",
    )
