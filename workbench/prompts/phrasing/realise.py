"""Builds an event's forms: how to state it, weaken it and deny it."""

from functools import lru_cache

from workbench.prompts.grammar.mentions import Mention, is_distance
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.deniable import deniable
from workbench.prompts.phrasing.denials import clause_denial, noun_denial, uncounted
from workbench.prompts.phrasing.forms import Denial, Forms, Statement, is_faint
from workbench.prompts.phrasing.makers import with_fit_maker
from workbench.prompts.phrasing.noun_wording import is_countable
from workbench.prompts.phrasing.others import as_another, cases_of, needs_other
from workbench.prompts.phrasing.plain_nouns import (
    FOOTSTEPS,
    is_footsteps,
    plain_noun,
    plain_sound,
    plain_subject,
)
from workbench.prompts.phrasing.plain_verbs import made_plain, with_shared_object
from workbench.prompts.phrasing.selection import MOST_VERBS, lead_of, predicates_of, without_others
from workbench.prompts.phrasing.statements import (
    clause_statement,
    faint_clause,
    faint_noun,
    noun_statement,
)
from workbench.prompts.phrasing.tails import tidied_parts
from workbench.prompts.phrasing.wording import needs_more
from workbench.prompts.sameness.grouping import Group
from workbench.prompts.typerule import marker_words
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import DONE_TO_THINGS, can_do, verb_of
from workbench.prompts.vocabulary.inflection import with_ed, with_s
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE, Word, look_up

_PRONOUN_OF = {"man": "he", "boy": "he", "woman": "she", "girl": "she"}
_SPEEDING = frozenset(
    "run stream zip roar blaze whiz tear barrel scream thunder blast rip streak whip".split()  # noqa: SIM905
)


def realise(group: Group, groups: list[Group], trusted: bool = False) -> Forms:
    """`trusted` says that a person chose the words, which are then not made plainer."""
    lead = lead_of(group)
    predicates = predicates_of(group, lead)
    taken = _taken(group, groups, lead) if any(one.parts for one in predicates) else set()
    predicates = [without_others(one, taken, lead.subject) for one in predicates]
    if len(predicates) > 1:
        predicates = with_shared_object(predicates)
    source = group.identities[0].source
    alike = [one for one in groups if one.identities[0].source == source]
    shared = bool(source) and sum(one.is_another == group.is_another for one in alike) > 1
    more = tuple(
        mention.subject
        for mention in group.mentions
        if not mention.predicates and mention.subject.is_sound
        if mention.subject.head.text != lead.subject.head.text
    )
    named = _first_named(lead, alike) if shared else lead.subject
    subject = _introduced(named) if predicates else lead.subject
    parts = lead.parts
    if predicates and not trusted:
        if is_footsteps(subject, predicates):
            subject, parts, predicates = FOOTSTEPS, predicates[0].parts, []
        else:
            parts = tuple(filter(is_distance, predicates[0].parts))
            subject = plain_subject(subject, predicates[0])
            subject, predicates = with_fit_maker(subject, predicates, shared)
            predicates = made_plain(subject, predicates)
    if not (predicates or trusted):
        subject, more = plain_sound(subject), tuple(map(plain_noun, more))
        parts = tidied_parts(subject, parts)
    parts = () if predicates else parts
    general = needs_other(group, groups)
    forms = _forms(subject, tuple(predicates), parts, more, general, shared)
    cases = cases_of(group, groups) if general else frozenset()
    return Forms(
        *forms[:4],
        follows=group.mentions[0].link == "then",
        markers=forms.markers,
        number=groups.index(group),
        takes_in=cases,
        otherwise=as_another(subject, forms) if cases and not shared else (),
        source=f"another {source}" if group.is_another and not _has_twins(alike) else source,
        pronoun=_pronoun(subject) if shared else "",
    )


def _taken(group: Group, groups: list[Group], lead: Mention) -> set[str]:
    """The sounds and sources of the other events, which a phrase such as "in the rain" may name."""
    others = [other for other in groups if other is not group]
    sounds = {identity.group for other in others for identity in other.identities} - VAGUE
    nouns = {mention.subject.head.noun for other in others for mention in other.mentions}
    return sounds | {f"{noun}:source" for noun in nouns if noun != lead.subject.head.noun}


def _has_twins(alike: list[Group]) -> bool:
    return any(one.twin for one in alike)


def _first_named(lead: Mention, alike: list[Group]) -> NounPhrase:
    """ "The engine" goes by the name that it was first given, such as "a van engine"."""
    first = alike[0].mentions[0].subject
    same = first.head is lead.subject.head and first.determiner != "another"
    return first if same and lead.subject.determiner == "the" else lead.subject


def _pronoun(subject: NounPhrase) -> str:
    if subject.plural:
        return "they"
    if subject.head.kind != "human":
        return "it"
    return _PRONOUN_OF.get(tables.SYNONYM.get(subject.head.noun, subject.head.noun), "")


def _introduced(subject: NounPhrase) -> NounPhrase:
    """Without a "the" that would point at an event which may be denied."""
    weather = subject.head.sound in ("wind", "rain") or subject.head.kind == "water"
    if (
        subject.determiner not in ("the", "the other")
        or subject.owner
        or (weather and is_countable(subject))
    ):
        return subject
    return subject if subject.head.sound == "wind" else subject._replace(determiner="")


def overlap(a: Forms, b: Forms) -> bool:
    """Whether one event's denial names the other, as "no thunder" does "a thunder clap"."""
    if b.after == a.number:
        return False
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


@lru_cache(maxsize=1 << 15)
def _forms(
    subject: NounPhrase,
    predicates: tuple[Predicate, ...],
    parts: tuple[Part, ...],
    more: tuple[NounPhrase, ...],
    covers_another: bool,
    shares_source: bool,
) -> Forms:
    if predicates:
        present = clause_statement(subject, predicates, False)
    else:
        present = noun_statement(subject, parts, more)
    very = "very " if is_faint(present.noun) else ""
    if predicates and predicates[0].word.verb in ("cease", "disappear"):
        present = noun_statement(subject, (), ())
    if not predicates and (spelled_out := _as_clause(subject, more)):
        # "The closing of a door" and "groaning from a frog" are stiff.
        opens = subject.head.group in ("door", "idle", "move", "run")
        opens = opens or subject.head.text == "accelerating"
        opens = opens or (subject.head.noun == "speech" and not very)
        opens = opens or (subject.owner_link == "from" and subject.head.form == "ing")
        subject, predicates = spelled_out
        if opens and predicates:
            placed = predicates[-1]._replace(parts=tuple(filter(is_distance, parts)))
            present = clause_statement(subject, (*predicates[:-1], placed), False)
    elif not predicates and subject.owner and _is_denied_as_owner(subject, subject.owner):
        subject = subject.owner
    # Without its adverbs, a predicate is far more likely to have been seen before.
    denied = deniable(subject, predicates)
    if (shares_source or subject.head.text == "something") and not (denied or subject.head.sound):
        denied = predicates[:1]  # to deny the source would deny its other event
    pared = tuple(map(_pared, denied))
    faint, absent, otherwise = _weakened(subject, pared, very, covers_another, shares_source)
    markers = marker_words(f"{present.noun} ; {present.phrase} ; {absent.any}")
    return Forms(present, faint, absent, otherwise, markers=markers)


def _is_denied_as_owner(noun: NounPhrase, owner: NounPhrase) -> bool:
    """As "a roar of cheering", "the whipping of wind" and "the rewinding of a tape deck" are."""
    if noun.is_sound:
        return owner.is_sound or owner.head.sound in ("wind", "rain") or owner.head.kind == "water"
    return noun.head.form == "ing" and not noun.head.kind and owner.head.known


def _belongs_to(particle: str, predicate: Predicate) -> bool:
    """Whether the verb needs it, as "comes in" does and "walks in" does not."""
    verb, group = predicate.word.verb, predicate.word.group
    if (
        verb in ("come", "go", "pull", "take", "get", "turn", "put", "set", "pick", "step")
        or not group
    ):
        return True
    if particle in ("by", "past", "away", "around", "off"):
        travels = group in ("move", "walk", "hooves", "handle", "whoosh") or verb in _SPEEDING
        return travels or (particle == "off" and group == "change")
    if (particle, group) == ("up", "walk") or (particle, verb) == ("on", "run"):
        return False
    if particle == "down":
        return verb in ("roll", "fall", "tumble", "throttle", "wind", "slow", "power")
    if particle == "out":
        return verb in ("call", "cry", "ring", "pour", "breathe")
    if particle == "over":
        return verb in ("fall", "tip", "fly")
    return particle not in ("in", "through", "along", "about", "back")


def _pared(predicate: Predicate) -> Predicate:
    parts = predicate.parts
    if not needs_more(predicate):
        parts = tuple(part for part in parts if part.role in ("object", "particle"))
    if not predicate.object and not predicate.passive:
        parts = tuple(p for p in parts if p.role != "particle" or _belongs_to(p.text, predicate))
    word = predicate.word if predicate.passive else look_up(with_s(predicate.word.verb))
    return Predicate(
        word if word.group and word.verb == predicate.word.verb else predicate.word,
        predicate.passive,
        parts,
    )


@lru_cache(maxsize=1 << 15)
def _weakened(
    subject: NounPhrase,
    predicates: tuple[Predicate, ...],
    very: str,
    covers_another: bool,
    shares_source: bool,
) -> tuple[tuple[Statement, ...], Denial, Denial | None]:
    if not predicates:
        subject = uncounted(subject)
        otherwise = noun_denial(subject, True) if covers_another else None
        return (faint_noun(subject, very),), noun_denial(subject, False), otherwise
    otherwise = clause_denial(subject, predicates, True) if covers_another else None
    faint = faint_clause(subject, predicates, very, shares_source)
    return faint, clause_denial(subject, predicates, False), otherwise


def _undergoing(verb: Word) -> Predicate:
    return Predicate(look_up(tables.IRREGULAR.get(verb.verb, ("", with_ed(verb.verb)))[1]), True)


def _as_clause(
    noun: NounPhrase, more: tuple[NounPhrase, ...]
) -> tuple[NounPhrase, tuple[Predicate, ...]] | None:
    """Turns "the hum of a fan" into "a fan hums", which is easier to deny."""
    owner = noun.owner
    if owner is None or not (noun.is_sound or noun.head.noun == "voice"):
        return None
    if not owner.head.kind and owner.head.noun not in tables.ACTIVE:
        return None
    verbs: list[Word] = []
    for one in (noun, *more):
        hissing_sound = one.head.sound == "noise" and one.words[-2:][0].form == "ing"
        verb = verb_of(one.words[-2] if hissing_sound and len(one.words) > 1 else one.head)
        bursts = verb and verb.verb == "burst" and owner.head.kind in POWERED  # only its sound does
        if verb and not bursts and can_do(owner, verb, False):
            verbs.append(verb)
    struck = bool(verbs) and verbs[0].verb in ("strike", "hit") and owner.head.kind == "thing"
    worked = owner.head.noun in tables.MASS or (owner.head.kind == "thing" and owner.head.plural)
    worked = worked and owner.head.noun not in ("scissors", "knife", "blade", "key", "tire")
    if struck or (verbs and verbs[0].group in DONE_TO_THINGS and worked):
        done = [verbs[0], *(verb for verb in verbs[1:] if verb.group in DONE_TO_THINGS)]
        return owner, tuple(map(_undergoing, done))  # "the sawing of wood"
    if not verbs and owner.head.noun in ("person", "people", "crowd") and noun.head.group == "hum":
        return owner, (Predicate(look_up("murmurs")),)
    if not verbs and owner.head.kind == "thing" and owner.head.noun not in tables.NOISY:
        if noun.head.form == "ing" and noun.head.verb in tables.ALONE["thing"]:
            return owner, (Predicate(noun.head),)  # "the shaking of a can"
        if noun.head.form == "ing" and noun.head.group == "handle":
            return owner, (_undergoing(noun.head),)
        if noun.head.sound != "noise":
            return None
    if not verbs and noun.head.sound != "noise":
        # "The footsteps of a child" are not every sound of a child, nor "static from a radio".
        named = noun.head.form == "ing" and noun.head.group not in VAGUE
        if owner.head.kind in ANIMATE or named or noun.owner_link == "from":
            return None
    return owner, tuple(map(Predicate, verbs[:MOST_VERBS]))
