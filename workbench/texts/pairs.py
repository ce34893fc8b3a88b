"""Pairs of texts that agree or contradict, split for training and testing.

A cluster, a sentence frame and a text each belong to one side. See docs/text-protocols.md.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from workbench.ids import content_id
from workbench.prompts.model import ABSENT
from workbench.store import families, paraphrases, prompts, rejections
from workbench.store.prompts import StoredPrompt
from workbench.store.study import Study
from workbench.texts import wording

TRAIN, TEST = "train", "test"
PARAPHRASE, CONTRADICTION = "paraphrase", "contradiction"
KINDS = {
    "wording": PARAPHRASE,  # two wordings of one truth
    "recording": PARAPHRASE,  # two captions of one recording
    "negation": CONTRADICTION,  # a caption and one of its negations
    "other-event": CONTRADICTION,  # two prompts of one type that deny different events
    "other-truth": CONTRADICTION,  # any other two prompts that disagree about an event
}

_TEST_CLUSTERS, _TEST_FRAMES = 0.2, 0.3
_FAMILIES_AT_ONCE = 200


class TrainingPair(NamedTuple):
    split: str
    label: str
    kind: str
    hard: bool  # both deny one event and keep another, so negation words tell nothing
    text_a: str
    text_b: str
    caption_id: str
    cluster: str


def training_pairs(study: Study, split: str | None = None) -> Iterator[TrainingPair]:
    """Each caption's pairs in turn, in the shuffled order, so any start is a fair sample."""
    clusters = families.clusters(study)
    rejected = rejections.kept_out(study)
    order: list[int] = []
    owners: dict[str, str] = {}
    for family_id, text in paraphrases.captions(study):
        side = cluster_side(clusters.get(family_id, ""))
        owners.setdefault(wording.plain(text), side)
        if family_id in clusters and split in (None, side):
            order.append(family_id)
    for start in range(0, len(order), _FAMILIES_AT_ONCE):
        chunk = order[start : start + _FAMILIES_AT_ONCE]
        stored = prompts.of_families(study, chunk)
        siblings = paraphrases.next_captions(study, chunk)
        for family in families.get_many(study, chunk):
            cluster = clusters[family.id]
            side = cluster_side(cluster)
            own = [prompt for prompt in stored[family.id] if prompt.id not in rejected]
            negations = _usable(family, own, side)
            for kind, hard, *texts in _of_family(family, siblings.get(family.id), negations):
                first, second = map(wording.plain, texts)
                if first != second and owners.get(first, side) == owners.get(second, side) == side:
                    a, b = texts
                    yield TrainingPair(side, KINDS[kind], kind, hard, a, b, family.key, cluster)


def cluster_side(cluster: str) -> str:
    return _side("cluster", cluster, _TEST_CLUSTERS)


def _side(what: str, name: str, test_share: float) -> str:
    return TEST if int(content_id(f"split {what}", name), 16) < test_share * 16**16 else TRAIN


def _usable(
    family: families.Family, stored: Sequence[StoredPrompt], side: str
) -> list[StoredPrompt]:
    if any(map(wording.frame, family.phrases)):
        return []  # the events' own words would blur which frame a prompt has
    return sorted(
        (
            prompt
            for prompt in stored
            if prompt.kind == "negation"
            and _side("frame", wording.frame(prompt.text), _TEST_FRAMES) == side
        ),
        key=lambda prompt: prompt.text,
    )


def _denied(prompt: StoredPrompt) -> set[int]:
    return {at for at, state in enumerate(prompt.truth) if state == ABSENT}


def _deny_other_events(a: StoredPrompt, b: StoredPrompt) -> bool:
    first, second = _denied(a), _denied(b)
    return a.type == b.type and bool(first - second and second - first)


def _of_family(
    family: families.Family, sibling: str | None, negations: list[StoredPrompt]
) -> Iterator[tuple[str, bool, str, str]]:
    """A few pairs that share their texts, which an encoder then reads only once."""
    if sibling:
        yield "recording", False, family.text, sibling
    chance = random.Random(family.key)
    chance.shuffle(negations)
    full = [prompt for prompt in negations if prompt.scope == "full"]
    partial = [prompt for prompt in negations if prompt.scope != "full"]
    by_truth = defaultdict(list)
    for prompt in partial:
        if prompt.truth:  # an imported prompt may not say which event it denies
            by_truth[prompt.truth].append(prompt)
    partial.sort(key=lambda prompt: len(by_truth[prompt.truth]) < 2)
    rivals = next((two for two in combinations(partial, 2) if _deny_other_events(*two)), None)
    if rivals:
        yield "other-event", True, rivals[0].text, rivals[1].text
    leads = list(rivals or partial[:1])
    if not rivals or chance.random() < 1 / 3:
        leads += full[:1]
    rewordings = []
    for lead in leads:
        yield "negation", False, family.text, lead.text
        same = full if lead.scope == "full" else by_truth[lead.truth]
        others = [prompt for prompt in same if prompt is not lead]
        if chance.random() < 1 / 2:  # or a shared type would give the contradictions away
            others.sort(key=lambda prompt: prompt.type != lead.type)
        if others:
            rewordings.append(others[0])
            yield "wording", lead.scope != "full", lead.text, others[0].text
    for a, b in pairwise(rewordings):
        if a.truth and b.truth and _denied(a) != _denied(b):
            hard = _deny_other_events(a, b)
            yield "other-event" if hard else "other-truth", hard, a.text, b.text
