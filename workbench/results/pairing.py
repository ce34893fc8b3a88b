"""Which clips are compared. The pairs follow from the clips alone, not from their history."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from workbench.prompts.overlap import lacks
from workbench.store.clips import Clip, Placed
from workbench.store.families import CAPTION, Family
from workbench.store.measures import Pair
from workbench.store.prompts import StoredPrompt

POSITIVE_NEGATIVE, POSITIVE_OMISSION = "positive-negative", "positive-omission"
ORIGINAL_POSITIVE, ORIGINAL_NEGATIVE = "original-positive", "original-negative"
PERTURBATION, LADDER_ENDS = "perturbation", "ladder-ends"
OTHER_SEED, UNRELATED = "other-seed", "unrelated"

UNRELATED_PARTNERS = FLOOR_CLIPS = 4
LOOK_BACK = 200

_SCRATCH = "scratch"


class _Takes(NamedTuple):
    """One system's clips of one prompt."""

    prompt: StoredPrompt
    by_seed: dict[int, int]


class _Anchor(NamedTuple):
    takes: _Takes
    cluster: str
    mood: str | None


def _same_seeds(a: _Takes, b: _Takes) -> list[tuple[int, int]]:
    """A negative seed stands for one that is not known, so it is the same as no other."""
    shared = (seed for seed in b.by_seed if seed in a.by_seed and seed >= 0)
    return [(a.by_seed[seed], b.by_seed[seed]) for seed in shared]


def _other_seeds(a: _Takes, b: _Takes) -> list[tuple[int, int]]:
    """Each clip of B against A's clip of the next seed, which keeps the pairs linear in seeds."""
    pairs = []
    for seed, clip in b.by_seed.items():
        others = [other for other in a.by_seed if other != seed or seed < 0]
        if others:
            following = min((other for other in others if other > seed), default=min(others))
            pairs.append((a.by_seed[following], clip))
    return pairs


def _edits(family: Family, takes: Sequence[_Takes]) -> Iterator[tuple[str, _Takes, _Takes]]:
    if family.kind == CAPTION:
        for positive in (t for t in takes if t.prompt.kind == "positive"):
            for edited in takes:
                if edited is not positive:
                    negated = edited.prompt.kind == "negation"
                    yield POSITIVE_NEGATIVE if negated else POSITIVE_OMISSION, positive, edited
        return
    for a, b in pairwise(takes):
        yield PERTURBATION, a, b
    if len(takes) > 2:
        yield LADDER_ENDS, takes[0], takes[-1]


class Pairer:
    """Give it families in the shuffled order: each is unrelated to a few that came before."""

    def __init__(self, clusters: Mapping[int, str]) -> None:
        self._clusters = clusters
        self._earlier: dict[tuple[int, bool], deque[_Anchor]] = defaultdict(
            lambda: deque(maxlen=LOOK_BACK)
        )

    def pairs(
        self,
        family: Family,
        prompts: Sequence[StoredPrompt],
        placed: Sequence[Placed],
        original: Clip | None,
    ) -> list[Pair]:
        if any(prompt.writer == _SCRATCH for prompt in prompts):
            return []  # typing a prompt to hear it must not move the baselines
        made: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
        for prompt_id, system_id, clip in placed:
            if clip.audio_id is not None and clip.seed is not None:
                made[system_id, prompt_id][clip.seed] = clip.id
        pairs = []
        for system_id in sorted({system_id for system_id, _ in made}):
            takes = [_Takes(prompt, made.get((system_id, prompt.id), {})) for prompt in prompts]
            for relation, same, a, b, clips in self._links(system_id, family, takes, original):
                pairs += [
                    Pair(system_id, relation, same, *both, b.prompt.id, a.prompt.family_id)
                    for both in clips
                ]
        return pairs

    def _links(
        self, system_id: int, family: Family, takes: Sequence[_Takes], original: Clip | None
    ) -> Iterator[tuple[str, bool | None, _Takes, _Takes, list[tuple[int, int]]]]:
        for relation, a, b in _edits(family, takes):
            yield relation, True, a, b, _same_seeds(a, b)
            yield relation, False, a, b, _other_seeds(a, b)
        for b in takes:
            if original and b.prompt.kind in ("positive", "negation"):
                relation = ORIGINAL_POSITIVE if b.prompt.kind == "positive" else ORIGINAL_NEGATIVE
                yield relation, None, b, b, [(original.id, clip) for clip in b.by_seed.values()]
        unedited = [t for t in takes if t.by_seed and t.prompt.kind not in ("negation", "omission")]
        for b in unedited:
            yield OTHER_SEED, False, b, b, list(combinations(b.by_seed.values(), 2))
        if unedited:
            b = unedited[0]
            for a in self._partners(system_id, family, b):
                crossed = _other_seeds(a, b)
                yield UNRELATED, not crossed, a, b, crossed or _same_seeds(a, b)

    def _partners(self, system_id: int, family: Family, takes: _Takes) -> list[_Takes]:
        earlier = self._earlier[system_id, family.kind in (CAPTION, "free")]
        own = _Anchor(takes, self._clusters[family.id], family.mood)
        strangers = (
            other.takes
            for other in earlier
            if other.cluster != own.cluster
            and other.takes.prompt.text != takes.prompt.text
            and (own.mood is None or other.mood != own.mood)
        )
        partners = list(islice(strangers, UNRELATED_PARTNERS))
        earlier.appendleft(own)
        return partners


class FloorFinder:
    """For each event, finds positive clips of the captions just before it that lack the event."""

    def __init__(self, clusters: Mapping[int, str]) -> None:
        self._clusters = clusters
        self._earlier: dict[int, deque[tuple[Family, int]]] = defaultdict(
            lambda: deque(maxlen=LOOK_BACK)
        )

    def meet(self, family: Family, positives: Mapping[int, int]) -> None:
        """`positives` holds a clip of the caption for each system."""
        for system_id, clip_id in positives.items():
            self._earlier[system_id].appendleft((family, clip_id))

    def floors(self, family: Family, system_id: int) -> Iterator[tuple[int, str, int]]:
        """(system id, event phrase, clip id)."""
        for phrase in family.phrases:
            found: set[int] = set()
            for other, clip_id in self._earlier[system_id]:
                apart = self._clusters[other.id] != self._clusters[family.id]
                if apart and lacks(other.text, phrase):
                    found.add(clip_id)
                    if len(found) == FLOOR_CLIPS:
                        break
            yield from ((system_id, phrase, clip_id) for clip_id in found)
