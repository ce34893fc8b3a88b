"""Pair items: how alike do two clips sound? They are pairs that the measures compare too."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from workbench.campaigns import checks, takes
from workbench.campaigns.checks import CANNOT_TELL
from workbench.campaigns.design import PAIRS, Design
from workbench.campaigns.sampling import stratified
from workbench.campaigns.takes import Take
from workbench.ids import content_id
from workbench.prompts.model import ABSENT
from workbench.results import pairing
from workbench.store import families, prompts
from workbench.store.campaigns import CONTROL, Item
from workbench.store.clips import Placed
from workbench.store.study import Study

SCALE = {
    "1": "Completely different",
    "2": "Mostly different",
    "3": "Partly alike",
    "4": "Mostly alike",
    "5": "The same",
}
TAGS = ("brightness", "pitch", "rhythm")

_EDITS = (pairing.POSITIVE_NEGATIVE, pairing.PERTURBATION)
_BASELINES = (pairing.OTHER_SEED, pairing.UNRELATED)


class _Pair(NamedTuple):
    relation: str
    a: Take
    b: Take

    @property
    def key(self) -> str:
        return content_id("item", PAIRS, self.b.family.key, self.a.clip.key, self.b.clip.key)

    def item(self) -> Item:
        question = {
            "ask": "How alike do the two sounds seem?",
            "options": list(SCALE),
            "labels": SCALE | {CANNOT_TELL: "Cannot tell"},
            "tags": [[tag, f"They differ in {tag}"] for tag in TAGS],
        }
        facts = self.b.facts() | {"relation": self.relation, "prompt_a": self.a.prompt.id}
        facts["family_kind"] = self.b.family.kind
        return Item(
            self.key,
            self.b.prompt.id,
            self.a.clip.id,
            question,
            facts,
            other_clip_id=self.b.clip.id,
        )


def _candidates(study: Study, design: Design, avoid: Set[int]) -> Iterator[_Pair]:
    pairer = pairing.Pairer(families.clusters(study))
    unedited: dict[tuple[int, int], Take] = {}
    for found in takes.by_family(study, takes.chosen_systems(study, design), avoid):
        family, made = found[0].family, [take for take in found if take.kind != "original"]
        by_clip = {take.clip.id: take for take in made}
        unedited |= {
            (family.id, t.clip.id): t for t in made if t.kind not in ("negation", "omission")
        }
        own = prompts.of_family(study, family.id)
        placed = [Placed(take.prompt.id, take.system.id, take.clip) for take in made]
        for pair in pairer.pairs(family, own, placed, None):
            if pair.relation in _BASELINES or (pair.relation in _EDITS and pair.same_seed):
                a = unedited[pair.family_a, pair.clip_a]
                yield _Pair(pair.relation, a, by_clip[pair.clip_b])


def _checks(study: Study, design: Design, avoid: Set[int]) -> list[Item]:
    sure = takes.known(study, design, avoid)
    positives = {take.family.id: take for take in sure if take.kind == "positive"}
    same = [
        checks.known(_Pair("identical", t, t).item(), ["5", "4"], "It was one sound, twice.")
        for t in sure
        if t.kind == "positive"
    ]
    apart = [
        checks.known(
            _Pair(pairing.POSITIVE_NEGATIVE, positives[t.family.id], t).item(),
            ["1", "2"],
            "One of the two was an empty room.",
        )
        for t in sure
        if set(t.truth) == {ABSENT} and t.family.id in positives
    ]
    return checks.cast(design, checks.alternating(design, same, apart), CONTROL)


def draw_items(study: Study, design: Design, avoid: Set[int]) -> list[Item]:
    extra = _checks(study, design, avoid)
    used = {item.key for item in extra}
    drawn = stratified(
        (pair for pair in _candidates(study, design, avoid) if pair.key not in used),
        design,
        lambda pair: pair.key,
        lambda pair: (pair.b.system.label, pair.b.family.kind, pair.relation),
    )
    return extra + [pair.item() for pair in drawn]
