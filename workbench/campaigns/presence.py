"""Presence items: can you hear a dog barking?

Each drawn clip comes with the clips that leakage and retention compare it to: the caption's own,
and a floor, which is the omission's clip or one of a caption that lacks the sound.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from workbench.campaigns import checks, takes
from workbench.campaigns.checks import CANNOT_TELL
from workbench.campaigns.design import PRESENCE, Design
from workbench.campaigns.sampling import draw, shuffled, stratified
from workbench.campaigns.takes import Take
from workbench.ids import content_id
from workbench.prompts.analysis import as_heard
from workbench.prompts.model import ABSENT, FAINT, PRESENT
from workbench.prompts.overlap import lacks
from workbench.results.presence import LACKING
from workbench.store.campaigns import CONTROL, Item
from workbench.store.study import Study

YES, FAINTLY, NO = "yes", "faintly", "no"
OPTIONS = {YES: "Yes", FAINTLY: "Yes, but only faintly", NO: "No", CANNOT_TELL: "Cannot tell"}
HEARD = {YES: 1.0, FAINTLY: 1.0, NO: 0.0}

_EXPECTED = {PRESENT: YES, FAINT: FAINTLY, ABSENT: NO}
_MOST_STRANGERS = 200


class _Asked(NamedTuple):
    take: Take
    event: int
    positive: Take | None = None
    omission: Take | None = None

    @property
    def key(self) -> str:
        return _key(self.take, self.take, self.event)


def _key(about: Take, heard: Take, event: int) -> str:
    phrase = about.family.phrases[event]
    return content_id("item", PRESENCE, about.family.key, heard.clip.key, phrase)


def _item(about: Take, heard: Take, event: int) -> Item:
    phrase, own = about.family.phrases[event], heard.family.id == about.family.id
    question = {
        "ask": f"Can you hear {as_heard(phrase)}?",
        "options": list(OPTIONS),
        "labels": OPTIONS,
    }
    state = heard.truth[event] if own else ABSENT
    facts = heard.facts() | {"event": event, "phrase": phrase, "state": state}
    facts["expected"] = _EXPECTED[state]
    if not own:
        facts |= {"clip": LACKING, "about": about.family.id}
    return Item(_key(about, heard, event), heard.prompt.id, heard.clip.id, question, facts)


def _candidates(found: Sequence[Take]) -> Iterator[_Asked]:
    positives = {(t.system.id, t.clip.seed): t for t in found if t.prompt.kind == "positive"}
    omissions = {(t.system.id, t.clip.seed, t.truth): t for t in found if t.kind == "omission"}
    for take in found:
        if take.kind != "omission" and len(take.truth) == len(take.family.events):
            twin = take.system.id, take.clip.seed
            for event in range(len(take.truth)):
                yield _Asked(take, event, positives.get(twin), omissions.get((*twin, take.truth)))


def _with_references(asked: _Asked, strangers: Sequence[Take]) -> Iterator[Item]:
    take, event = asked.take, asked.event
    floor = asked.omission if take.truth[event] == ABSENT else None
    if floor is None:
        phrase = take.family.phrases[event]
        others = shuffled(strangers, take.family.key + phrase, lambda other: other.clip.key)
        floor = next((other for other in others if lacks(other.family.text, phrase)), None)
    return (_item(take, heard, event) for heard in (take, asked.positive, floor) if heard)


def _checks(study: Study, design: Design, avoid: Set[int]) -> list[Item]:
    sure = [
        _Asked(take, event)
        for take in takes.known(study, design, avoid)
        for event in range(min(len(take.truth), len(take.family.events)))
    ]
    piles = []
    for state, accepted, why in (
        (PRESENT, [YES, FAINTLY], "That sound is in the clip."),
        (ABSENT, [NO], "That sound is not in the clip."),
    ):
        pile = (asked for asked in sure if asked.take.truth[asked.event] == state)
        drawn = draw(pile, design.practice + design.checks, f"known {design.seed}", lambda a: a.key)
        piles.append([checks.known(_item(a.take, a.take, a.event), accepted, why) for a in drawn])
    return checks.cast(design, checks.alternating(design, *piles), CONTROL)


def draw_items(study: Study, design: Design, avoid: Set[int]) -> list[Item]:
    strangers: dict[int, list[Take]] = defaultdict(list)

    def candidates() -> Iterator[_Asked]:
        for found in takes.by_family(study, takes.chosen_systems(study, design), avoid):
            for take in found:
                pool = strangers[take.system.id]
                if take.prompt.kind == "positive" and len(pool) < _MOST_STRANGERS:
                    pool.append(take)
            yield from _candidates(found)

    items = {item.key: item for item in _checks(study, design, avoid)}
    wanted = len(items) + design.items
    for asked in stratified(candidates(), design, lambda a: a.key, lambda a: a.take.stratum):
        for item in _with_references(asked, strangers[asked.take.system.id]):
            if len(items) == wanted:
                return list(items.values())
            items.setdefault(item.key, item)
    return list(items.values())
