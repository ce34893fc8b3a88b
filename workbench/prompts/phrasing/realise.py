"""Builds an event's forms: how to state it, weaken it and deny it."""

from functools import lru_cache
from typing import NamedTuple

from workbench.prompts.grammar.mentions import Mention, is_distance
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.deniable import deniable, pared
from workbench.prompts.phrasing.denials import clause_denial, noun_denial, uncounted
from workbench.prompts.phrasing.forms import Denial, Forms, Statement, is_faint
from workbench.prompts.phrasing.leaning import (
    Neighbours,
    introduced_subject,
    without_others,
    without_sounds,
)
from workbench.prompts.phrasing.makers import with_fit_maker
from workbench.prompts.phrasing.noun_wording import bare_noun, keeps_the
from workbench.prompts.phrasing.others import as_another, cases_of, needs_other
from workbench.prompts.phrasing.owned_sounds import reads_better_as_clause, verbs_of_owner
from workbench.prompts.phrasing.plain_nouns import (
    FOOTSTEPS,
    as_clause,
    is_footsteps,
    plain_noun,
    plain_sound,
    plain_subject,
)
from workbench.prompts.phrasing.plain_verbs import made_plain, with_shared_object
from workbench.prompts.phrasing.possessives import pronoun_for
from workbench.prompts.phrasing.repeats import with_repeats_marked
from workbench.prompts.phrasing.selection import lead_of, predicates_of, without_a_gap
from workbench.prompts.phrasing.statements import (
    clause_statement,
    faint_clause,
    faint_noun,
    noun_statement,
)
from workbench.prompts.phrasing.tails import tidied_parts
from workbench.prompts.phrasing.usual_sounds import is_free, usual_clause
from workbench.prompts.phrasing.word_lists import LISTS
from workbench.prompts.sameness.grouping import Group
from workbench.prompts.typerule import marker_words
from workbench.prompts.vocabulary.lexicon import look_up


class _Said(NamedTuple):
    """The words that an event is said in."""

    subject: NounPhrase
    predicates: tuple[Predicate, ...] = ()
    # These two only where there is no predicate.
    parts: tuple[Part, ...] = ()
    more: tuple[NounPhrase, ...] = ()  # other names of its sound


def realise(group: Group, groups: list[Group], trusted: bool = False) -> Forms:
    """`trusted` says that a person chose the words, which are then not made plainer."""
    source = group.identities[0].source
    alike = [one for one in groups if one.identities[0].source == source] if source else []
    shared = len(alike) > 1 and sum(one.is_another == group.is_another for one in alike) > 1
    said = _chosen(group, groups, alike[0] if shared else None)
    said = said if trusted else _plain(said, shared)
    if not trusted and (clause := usual_clause(*said[:3])) and is_free(clause[1], group, groups):
        said = _Said(clause[0], clause[1:])
    general = needs_other(group, groups)
    forms = _forms(said, general, shared)
    is_another = group.is_another and not any(one.twin for one in alike or [group])
    maker = said.subject if said.predicates else said.subject.owner or said.subject
    cases = cases_of(group, groups) if general else frozenset()
    return Forms(
        *forms[:4],
        follows=group.mentions[0].link == "then",
        markers=forms.markers,
        number=groups.index(group),
        takes_in=cases,
        otherwise=as_another(said.subject, forms) if cases and not shared else (),
        source=f"another {source}" if is_another else source,
        pronoun=pronoun_for(maker) if shared else "",
    )


def _chosen(group: Group, groups: list[Group], first: Group | None) -> _Said:
    """`first` is the first event of its source, if that source has several."""
    lead = lead_of(group)
    predicates = predicates_of(group, lead)
    if not predicates:
        more = (m.subject for m in group.mentions if not m.predicates and m.subject.is_sound)
        names = tuple(one for one in more if one.head.text != lead.subject.head.text)
        return _Said(lead.subject, (), lead.parts, names)
    subject = _first_named(lead, first) if first else lead.subject
    subject = subject if keeps_the(subject) else introduced_subject(subject, predicates)
    if len(subject.words) == 1 and not any(one.parts for one in predicates):
        return _Said(subject, tuple(Predicate(p.word, p.passive, (), p.before) for p in predicates))
    others = Neighbours([one for one in groups if one is not group], lead)
    subject = without_sounds(subject, others.sounds, first is not None)
    predicates = [without_others(one, subject, others) for one in predicates]
    return _Said(subject, tuple(with_shared_object(predicates)))


@lru_cache(maxsize=1 << 15)
def _plain(said: _Said, shares_source: bool) -> _Said:
    subject, parts, predicates = said.subject, said.parts, list(said.predicates)
    if not predicates and (clause := as_clause(subject)):
        subject, predicates = clause[0], [clause[1]._replace(parts=parts)]
    if predicates and is_footsteps(subject, predicates):
        subject, parts = FOOTSTEPS, predicates[0].parts
    elif predicates:
        parts = tuple(filter(is_distance, predicates[0].parts))
        subject = plain_subject(subject, predicates[0])
        subject, predicates = with_fit_maker(subject, predicates, shares_source)
        if predicates := made_plain(subject, predicates, shares_source):
            kept = tuple(without_a_gap(subject, predicates))
            return _Said(subject, with_repeats_marked(subject, kept, False))
    subject = plain_sound(subject)
    return _Said(subject, (), tidied_parts(subject, parts), tuple(map(plain_noun, said.more)))


def _first_named(lead: Mention, group: Group) -> NounPhrase:
    """ "The engine" goes by the name that it was first given, such as "a van engine"."""
    first = group.mentions[0].subject
    same = first.head is lead.subject.head and first.determiner != "another"
    return first if same and lead.subject.determiner == "the" else lead.subject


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
def _forms(said: _Said, covers_another: bool, shares_source: bool) -> Forms:
    subject, predicates, parts, more = said
    if predicates:
        present = clause_statement(subject, predicates, False)
    else:
        present = noun_statement(subject, parts, more)
    very = "very " if is_faint(present.noun) else ""
    owner = None if predicates else subject.owner
    if owner and (verbs := verbs_of_owner(subject, owner, more)) is not None:
        if verbs and reads_better_as_clause(subject, bool(very)):
            placed = verbs[-1]._replace(parts=tuple(filter(is_distance, parts)))
            present = clause_statement(owner, (*verbs[:-1], placed), False)
        subject, predicates = owner, verbs
    # Without its adverbs, a predicate is far more likely to have been seen before.
    denied = deniable(subject, predicates)
    needs_verb = shares_source or (not denied and bare_noun(subject) in LISTS["anything"])
    if needs_verb and not (denied or subject.head.sound):
        denied = predicates[:1]  # to deny the source would deny its other event, or nothing
    denied = with_repeats_marked(subject, tuple(map(pared, denied)), True)
    faint, absent, otherwise = _weakened(subject, denied, very, covers_another, shares_source)
    markers = marker_words(f"{present.noun} ; {present.phrase} ; {absent.any}")
    return Forms(present, faint, absent, otherwise, markers=markers)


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
