"""Keeps "other" in a denial only where an event that stays gives it something to refer to."""

import re

from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.phrasing.forms import Denial, Forms
from workbench.prompts.phrasing.noun_wording import bare_noun
from workbench.prompts.sameness.grouping import Group
from workbench.prompts.sameness.identity import Identity, covers
from workbench.prompts.sameness.kinship import is_kind_of
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_article
from workbench.prompts.vocabulary.lexicon import POWERED

# How a denial is set apart from an event: "no hum", "no separate hum" and "no other hum".
_PLAIN, _SEPARATE, _OTHER = range(3)
_FITTINGS = frozenset({"brake", "tire", "horn", "siren"})
_PERFORMED = tables.INSTRUMENTS | {"drums", "bagpipes", "speech", "presentation", "lecture"}
_OTHER_WORDS = re.compile(r"\b(?:(any |all |an)|)other\b")


def with_fitting_other(group: Group, groups: list[Group], forms: Forms) -> Forms:
    denial = forms.absent_otherwise
    if not denial or not denial.is_other:
        return forms
    need = max(_need(group, other, denial) for other in groups if other is not group)
    if need == _OTHER or (need and denial.no.endswith(("noise", "noises"))):
        return forms
    word = "individual" if group.identities[0].kind == "vehicle" else "separate"
    return forms._replace(absent_otherwise=_as_separate(denial, word) if need else forms.absent)


def as_other_music(group: Group, groups: list[Group], forms: Forms) -> Forms:
    """A banjo plays, but "no one is playing other music"."""
    if not any(one is not group and one.identities[0].group in ("music", "play") for one in groups):
        return forms._replace(absent_otherwise=None)
    denial = forms.absent.reworded(lambda text: text.replace(" music", " other music"))
    return forms._replace(absent_otherwise=denial)


def is_a_narrowed_name(name: NounPhrase) -> bool:
    """A saw is a machine but no "mill machine", and an organ is no "stringed instrument"."""
    wide = name.head.noun in ("machine", "vehicle", "instrument")
    return wide and bare_noun(name).split()[0] not in (name.head.text, "motor", "musical")


def _need(group: Group, other: Group, denial: Denial) -> int:
    own, case, name = group.identities[0], other.identities[0], group.mentions[0].subject
    if own.kind == "human" and (thing := denial.no.rpartition(" ")[2]) in _PERFORMED:
        # "No one else plays a flute" would say that someone does.
        done = (p.object.head.text for one in other.mentions for p in one.predicates if p.object)
        return _OTHER if thing in (case.source, *done) else _PLAIN
    if own.group == "traffic":
        return _OTHER if case.kind == "vehicle" or case.details else _PLAIN
    if name.head.noun in ("movement", "motion") or name.words[0].text == "wind":
        return _OTHER if case.group in ("walk", name.words[0].sound) else _PLAIN
    if own.source == "something" and name.head.text != "something":  # "an object"
        return _OTHER if case.kind == "thing" and case.source not in ("air", "steam") else _PLAIN
    if not own.source and name.head.noun != "voice":
        covered = any(covers(a, b) for a in group.identities for b in other.identities)
        alike = covered and (own.group != "water" or own.verb == case.verb)
        return _OTHER if alike else _SEPARATE
    if own.source != case.source and is_a_narrowed_name(name):
        return _SEPARATE if "string" in denial.no else _PLAIN
    return _of_a_machine(own, case) if own.kind in POWERED else _OTHER


def _of_a_machine(own: Identity, case: Identity) -> int:
    if own.source in (case.source, "device", *case.details):
        return _OTHER
    if case.kind not in POWERED and case.group != "traffic":
        return _OTHER if case.source in _FITTINGS or own.source == "train" else _PLAIN
    if own.kind == "vehicle" and own.source not in tables.GENERAL and case.kind == "vehicle":
        return _OTHER if is_kind_of(case.source, own.source) else _PLAIN  # a bus is no "other car"
    if own.kind == "machine":  # a tool is a machine, but not the reverse
        return _OTHER if own.source == "machine" or case.source not in tables.GENERAL else _PLAIN
    alike = own.kind == case.kind or (own.kind == "vehicle" and case.kind == "engine")
    return _OTHER if alike else _SEPARATE


def _as_separate(denial: Denial, word: str) -> Denial:
    """A truck brings a hum with it, yet "another hum" would need a first."""
    gerund = not denial.subject and denial.no.endswith("ing")
    single = with_article(word) if gerund or "another " in denial.the else word

    def changed(text: str) -> str:
        text = re.sub(r"(other .*?ing)\b", r"\1 sound", text, count=1) if gerund else text
        return _OTHER_WORDS.sub(lambda old: single if old[1] else word, text, count=1)

    return denial.reworded(changed)._replace(subject=changed(denial.subject))
