"""Which texts the protocols compare: captions, negated prompts and re-captions of their audio."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.store import clips, families, prompts, recaptions, rejections
from workbench.store.families import Family
from workbench.store.prompts import StoredPrompt
from workbench.store.recaptions import Described
from workbench.store.study import Study

CAPTION_NEGATION, CAPTION_NEGATIVE = "caption-negation", "caption-negative"
CAPTION_POSITIVE, CAPTION_OMISSION = "caption-positive", "caption-omission"
CAPTION_ORIGINAL, NEGATION_NEGATIVE = "caption-original", "negation-negative"
ORIGINAL_POSITIVE, ORIGINAL_NEGATIVE = "original-positive", "original-negative"
POSITIVE_NEGATIVE = "positive-negative"

_OF_CAPTION = {
    "positive": CAPTION_POSITIVE,
    "negation": CAPTION_NEGATIVE,
    "omission": CAPTION_OMISSION,
}
WITHOUT_AUDIO = 200  # captions that are compared with their negations in a study with no clips
_FAMILIES_AT_ONCE = 50


class Comparison(NamedTuple):
    """A side that is a written text has no clip. One whose clip lacks its re-caption is None."""

    family: Family
    relation: str
    prompt: StoredPrompt | None  # None when only the caption and its recording are compared
    system_id: int | None
    captioner: str | None
    clip_a: Described | None
    clip_b: Described | None
    reference: str | None
    candidate: str | None

    @property
    def texts(self) -> tuple[str, str] | None:
        if self.reference is None or self.candidate is None:
            return None
        return self.reference, self.candidate


def sample(study: Study) -> list[Sequence[int]]:
    """The families that have audio, or else the first few, in parts of bounded size."""
    ids = clips.families_with_audio(study) or families.sample(study, WITHOUT_AUDIO, "captions")
    return [ids[at : at + _FAMILIES_AT_ONCE] for at in range(0, len(ids), _FAMILIES_AT_ONCE)]


def of_families(
    study: Study, family_ids: Sequence[int], captioners: Sequence[str]
) -> list[Comparison]:
    with study.snapshot():
        described = defaultdict(list)
        for row in recaptions.of_families(study, family_ids):
            described[row.family_id].append(row)
        members = prompts.of_families(study, family_ids)
        own = families.get_many(study, family_ids)
        rejected = rejections.of_families(study, family_ids)
    found = []
    for family in own:
        by_id, rows = {p.id: p for p in members[family.id]}, described[family.id]
        sounded = {row.prompt_id for row in rows} or by_id.keys() - rejected
        for prompt in members[family.id]:
            if prompt.kind == "negation" and prompt.id in sounded:
                sides = None, None, family.text, prompt.text
                found.append(Comparison(family, CAPTION_NEGATION, prompt, None, None, *sides))
        for captioner in captioners:
            found += _heard(family, by_id, rows, captioner)
    return found


def _heard(
    family: Family, members: dict[int, StoredPrompt], rows: Sequence[Described], captioner: str
) -> Iterator[Comparison]:
    said = {row.clip_id: row.text for row in rows if row.captioner == captioner}
    places = {(row.system_id, row.prompt_id, row.seed): row for row in rows}
    original = places.get((None, None, None))
    positive_id = next((p.id for p in members.values() if p.kind == "positive"), 0)
    for clip in places.values():
        prompt = members[clip.prompt_id] if clip.prompt_id else None
        references: dict[str, str | Described | None] = {
            _OF_CAPTION[prompt.kind] if prompt else CAPTION_ORIGINAL: family.text
        }
        if prompt and prompt.kind == "positive":
            references[ORIGINAL_POSITIVE] = original
        elif prompt and prompt.kind == "negation":
            references[NEGATION_NEGATIVE] = prompt.text
            references[ORIGINAL_NEGATIVE] = original
            references[POSITIVE_NEGATIVE] = places.get((clip.system_id, positive_id, clip.seed))
        for relation, side in references.items():
            if side is not None:
                other, text = (
                    (None, side) if isinstance(side, str) else (side, said.get(side.clip_id))
                )
                sides = other, clip, text, said.get(clip.clip_id)
                yield Comparison(family, relation, prompt, clip.system_id, captioner, *sides)
