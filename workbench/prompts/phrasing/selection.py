"""Chooses the mention that names an event, and the verbs that are said of it."""

from dataclasses import replace

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.phrasing.word_lists import LISTS
from workbench.prompts.sameness.grouping import Group
from workbench.prompts.sameness.identity import identify
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import VAGUE

MOST_VERBS = 3
_IDLE_VERBS = frozenset({"do", "have", "try", "prepare", "count"})


def predicates_of(group: Group, lead: Mention) -> list[Predicate]:
    """What the lead's subject does, less what repeats it or would not read well beside it."""
    if not lead.predicates:
        return []
    chosen: list[Predicate] = []
    for mention in group.mentions:
        if not mention.predicates or not _has_subject_of(mention, lead):
            continue
        predicate = mention.predicates[0]
        participle = tables.IRREGULAR.get(predicate.word.verb, ("", ""))[1] == predicate.word.text
        if participle and lead.predicates[0].passive and not predicate.object:
            predicate = mention.predicates[0] = predicate._replace(passive=True)  # "and shut"
        if mention is lead or _adds(mention, chosen, lead.predicates[0]):
            chosen.append(predicate)
    telling = [one for one in chosen if not _is_mere_noise(one.object)]
    return (telling or chosen)[:MOST_VERBS]


def without_a_gap(subject: NounPhrase, chosen: list[Predicate]) -> list[Predicate]:
    """A list of three cannot share an object between two, as "opens, shuts a lid, and coughs"."""
    if len(chosen) < MOST_VERBS or subject.head.kind not in ("human", "machine"):
        return chosen
    bare = [not p.parts and not p.passive and p.word.verb in tables.TRANSITIVE for p in chosen]
    if bare[0] and chosen[1].object:
        return chosen[:2]
    lacks_object = bare == [False, True, False] and subject.head.kind == "human"
    return [chosen[0], chosen[2]] if lacks_object else chosen


def _has_subject_of(mention: Mention, lead: Mention) -> bool:
    """Whether its verb can be said of the lead's subject, as an engine's can of its car."""
    head, lead_head = mention.subject.head, lead.subject.head
    if head.text == lead_head.text:
        return True
    predicate = mention.predicates[0]
    powered = {head.kind, lead_head.kind} <= {"vehicle", "engine", "machine"}
    water = head.kind == "water" and lead_head.noun == "water"
    sounds = predicate.group not in VAGUE and not predicate.object
    describes = mention.subject.determiner == "its" and predicate.group != "rev"
    return sounds and not describes and (powered or (water and predicate.group == "water"))


def _is_mere_noise(target: NounPhrase | None) -> bool:
    return target is not None and target.head.sound == "noise" and len(target.words) == 1


def _adds(mention: Mention, chosen: list[Predicate], lead: Predicate) -> bool:
    predicate = mention.predicates[0]
    group, verb = predicate.group, predicate.word.verb
    if predicate.passive != lead.passive or not group or verb in _IDLE_VERBS:
        return False
    if verb == "run" and len(chosen) == 1 and chosen[0].word.verb in ("start", "turn"):
        return mention.shares_subject and not predicate.object
    if verb in ("close", "shut") and [one.word.verb for one in chosen] == ["open"]:
        return True
    for earlier in chosen or [lead]:
        if verb == earlier.word.verb or (group == earlier.group and not mention.shares_subject):
            return False
    if group == "speech" and chosen and chosen[0].group == "speech":
        return verb in ("whisper", "murmur", "mumble")
    if group == "change":
        return verb in LISTS["plain_changes"] and not predicate.object
    if not chosen or predicate.object:
        return True
    aimless = not predicate.passive and not any(part.noun for part in predicate.parts)
    if aimless and (verb == "hit" or group == "handle"):
        return verb != "hit" and mention.subject.head.kind == "human"
    if verb in ("go", "come"):
        return any(part.text in ("by", "past", "away", "off") for part in predicate.parts)
    if group in ("move", "run", "emit") and not predicate.parts:
        return verb in LISTS["whole_alone"] and group != chosen[0].group and not predicate.passive
    return verb != "start"


def lead_of(group: Group) -> Mention:
    """The mention that names the event best: one with a source and a verb, if there is one."""
    if len(group.mentions) == 1:
        return group.mentions[0]
    # A vehicle that moves names it better than a bare engine, and its denial takes that in.
    by_engine = group.identities[0].source == "engine" and not group.identities[0].details
    lead = max(
        zip(group.mentions, group.identities, strict=True),
        key=lambda pair: (
            any(p.group != "change" for p in pair[0].predicates),
            not any(p.passive and p.group in VAGUE for p in pair[0].predicates),
            bool(pair[0].subject.head.sound) and not pair[0].predicates,
            pair[1].source not in ("", "something") or pair[1].group == "music",
            pair[1].kind == "vehicle" and pair[1].group == "move" and by_engine,
        ),
    )[0]
    return lead if lead.predicates else _with_near_names(lead, group)


def _with_near_names(lead: Mention, group: Group) -> Mention:
    """Names all of "humming and vibrations", so that a denial leaves neither standing."""
    if not lead.subject.is_sound or any(m.subject.owner or m.predicates for m in group.mentions):
        return lead
    source = identify(lead).source
    named: list[tuple[NounPhrase, str]] = []
    parts = lead.parts
    for mention, identity in zip(group.mentions, group.identities, strict=True):
        subject = _as_gerund(mention)
        fits = subject.is_sound and not subject.partners and identity.source == source
        if fits and all(_is_new_name(subject, identity.group, *earlier) for earlier in named):
            named.append((subject, identity.group))
            parts = parts or mention.parts
    if len(named) < 2:
        return lead
    *others, last = (subject for subject, _ in named[:MOST_VERBS])
    return replace(lead, subject=last._replace(partners=tuple(others)), parts=parts)


def _is_new_name(noun: NounPhrase, group: str, earlier: NounPhrase, earlier_group: str) -> bool:
    if noun.head.verb == earlier.head.verb or "noise" in (group, earlier_group):
        return False
    gerunds = noun.head.form == earlier.head.form == "ing"
    return group != earlier_group or (gerunds and group not in ("speech", "walk", "clap"))


def _as_gerund(mention: Mention) -> NounPhrase:
    """ "Scratching" for "a scratching noise", which reads better in a list."""
    subject = mention.subject
    words = subject.words
    if subject.head.sound == "noise" and len(words) > 1 and words[-2].form == "ing":
        return NounPhrase(words[:-1])
    determiner = (
        "" if subject.head.form == "ing" and subject.determiner == "a" else subject.determiner
    )
    return subject._replace(plural=subject.head.plural, determiner=determiner)
