"""The pairs that a training sees, and their order."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby

from workbench.ids import content_id
from workbench.texts.pairs import PARAPHRASE, TrainingPair

Example = tuple[str, str, bool, str]  # two texts, whether they agree, and their cluster


def is_kept(pair: TrainingPair, easy_share: float) -> bool:
    """Every hard pair is kept, and a share of the others."""
    return pair.hard or int(content_id("easy", pair.text_a, pair.text_b), 16) < easy_share * 16**16


def step_count(pairs: int, epochs: int, batch_size: int) -> int:
    return epochs * -(-pairs // batch_size)


def batches(
    pairs: Sequence[TrainingPair], epochs: int, batch_size: int, seed: int
) -> Iterator[list[Example]]:
    """A caption's pairs stay together: they differ in little but what is denied."""
    chance = random.Random(seed)
    groups = [list(group) for _, group in groupby(pairs, lambda pair: pair.caption_id)]
    for _ in range(epochs):
        chance.shuffle(groups)
        examples = [_example(pair, chance) for group in groups for pair in group]
        for start in range(0, len(examples), batch_size):
            yield examples[start : start + batch_size]


def _example(pair: TrainingPair, chance: random.Random) -> Example:
    """Either text may come first, or a regressor would learn where the negation stands."""
    a, b = (pair.text_a, pair.text_b) if chance.random() < 0.5 else (pair.text_b, pair.text_a)
    return a, b, pair.label == PARAPHRASE, pair.cluster
