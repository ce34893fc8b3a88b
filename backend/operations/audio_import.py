"""Importing clips that were made elsewhere, as a manifest lists them."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from backend.audio.matching import match_files
from backend.operations.captions import failure_notices, skip_notices
from backend.operations.free_prompts import free_family
from backend.operations.job import Job, Outcome, Progress, counted, listed
from backend.operations.prompt_import import IMPORTED
from backend.operations.reading import reading
from backend.operations.splits import settle_events
from workbench import ids
from workbench.errors import EarmarkError
from workbench.prompts.model import PRESENT, Prompt
from workbench.store import clips, families, imported, prompts, systems
from workbench.store.audio import SILENCE_DB, PackedAudio
from workbench.store.scratch import Lookup
from workbench.store.study import Study
from workbench.tables.manifest import Listed, read_manifest
from workbench.tables.model import Skipped


def locate(manifest: Path, name: str) -> Path | None:
    """A listed file, beside the manifest, whichever system's way its path is written."""
    slashed = name.replace("\\", "/")
    for spelling in (name, *(unicodedata.normalize(form, slashed) for form in ("NFC", "NFD"))):
        try:
            file = manifest.parent / Path(spelling).expanduser()
            # The reader drops a cell's leading space, which some of Clotho's files have.
            for candidate in (file, file.with_name(f" {file.name}")):
                if candidate.exists():
                    return candidate
        except (OSError, RuntimeError, ValueError):
            continue  # no file can have this name
    return None


def import_audio(path: Path, manifest: Path) -> Job:
    from backend.audio.packing import pack_path

    table = yield from reading(manifest, lambda: read_manifest(manifest))
    if not any(locate(manifest, row.file) for row in table.rows):
        raise EarmarkError(
            f"None of the files that {manifest.name} lists is there, such as "
            f"{table.rows[0].file}. Write their paths from the manifest's own folder, or in full."
        )
    if not path.exists() and not any(row.prompt for row in table.rows):
        raise EarmarkError(
            f"{manifest.name} names its prompts only by id, and there is no study at {path}. "
            "Name the study that it came from, or add a prompt column."
        )
    absent, failures, silent = [], [], []
    with Study(path, create=True) as study:
        shelf = _Shelf(study, table.rows)
        for done, row in enumerate(table.rows):
            yield Progress("Importing audio", done, len(table.rows), "files")
            if reason := shelf.refusal(row):
                table.refused.append(Skipped(row.line, reason))
                continue
            if (file := locate(manifest, row.file)) is None:
                absent.append(row.file)
                continue
            try:
                packed = pack_path(file, row.file)
            except EarmarkError as error:
                failures.append(str(error))
                continue
            shelf.add(row, packed)
            if packed.facts.level_db < SILENCE_DB:
                silent.append(row.file)
    notices = [*table.notices, *skip_notices(sorted(table.skipped + table.refused))]
    notices += [*failure_notices(failures), *shelf.notices()]
    if absent:
        notices.append(f"Could not find {counted(len(absent), 'file')}: {listed(absent)}.")
    if silent:
        notices.append(f"Silent, and kept so: {listed(silent)}.")
    return Outcome(shelf.summary(), notices, len(table.refused) + len(failures) + len(absent))


def _is_original(row: Listed) -> bool:
    return row.system.casefold() == systems.ORIGINAL


class _Shelf:
    """Puts each clip with every prompt of its text, adding the prompt if there is none."""

    def __init__(self, study: Study, rows: Sequence[Listed]) -> None:
        self._study = study
        self._tally: Counter[str] = Counter()
        self._labels: dict[str, str] = {}
        self._taken: Lookup[tuple[str, str, int | None], int] = Lookup()
        self._texts: Lookup[str, str] = Lookup()  # by id; "" until a wanted one is found
        self._places: Lookup[str, list[int]] = Lookup()
        for row in rows:
            self._texts.first(row.prompt_id, "")
            if row.prompt:
                self._texts[ids.prompt_id(row.prompt)] = row.prompt
        for prompt_id, text in imported.prompt_texts(study):
            if self._note_if_wanted(text):
                self._places[text] = [*self._places_of(text), prompt_id]
        for text in imported.captions_without_prompts(study):
            self._note_if_wanted(text)

    def _note_if_wanted(self, text: str) -> bool:
        key = ids.prompt_id(text)
        if (known := self._texts.get(key)) == "":
            self._texts[key] = text
        return known is not None

    def _places_of(self, text: str) -> list[int]:
        return self._places.get(text) or []

    def _text(self, row: Listed) -> str:
        return row.prompt or self._texts.get(row.prompt_id) or ""

    def refusal(self, row: Listed) -> str | None:
        text = self._text(row)
        if not text:
            return "has a prompt_id that this study does not have"
        if (self._texts.get(row.prompt_id) or text) != text:
            return "has a prompt and a prompt_id that name different prompts"
        if self._taken.get((row.system, text, row.seed)):
            return "gives a second file for one system, prompt and seed"
        return None

    def add(self, row: Listed, packed: PackedAudio) -> None:
        study, text = self._study, self._text(row)
        with study.writing():
            self._tally["prompts"] += not self._places_of(text)
            if _is_original(row):
                self._tally[self._add_original(text, row.file, packed)] += 1
                return
            if not self._places_of(text):
                self._add_prompt(text)
            system = imported.system(study, row.system)
            places = self._places_of(text)
            self._tally[imported.add(study, system, text, places, row.seed, row.file, packed)] += 1
        self._labels[row.system] = system.label
        if row.seed is not None:
            self._taken[row.system, text, row.seed] = row.line

    def _add_prompt(self, text: str) -> None:
        study = self._study
        caption = families.find(study, ids.caption_id(text))
        if caption and not caption.taken_out:
            self._add_positive(text)
        else:
            family_id = free_family(study, text, IMPORTED)
            self._places[text] = [prompt.id for prompt in prompts.of_family(study, family_id)]

    def _add_positive(self, text: str) -> None:
        """Give a caption its own prompt, which takes over from a free one imported before."""
        study, family = self._study, settle_events(self._study, text, ())
        positive = Prompt(text, "positive", truth=(PRESENT,) * len(family.events))
        prompts.add(study, [(family.id, [positive])], IMPORTED)
        added = prompts.of_family(study, family.id)[-1].id
        staying = []
        for old in prompts.get_many(study, self._places_of(text)):
            if (old.kind, old.writer) == ("free", IMPORTED):
                imported.share_clips(study, old.id, added)
                prompts.retire(study, [old.id])
            else:
                staying.append(old.id)
        self._places[text] = [*staying, added]

    def _add_original(self, text: str, file: str, packed: PackedAudio) -> str:
        study = self._study
        families.add_captions(study, [(text, (), ())])
        family = families.find(study, ids.caption_id(text))
        assert family
        if not (family.taken_out or prompts.of_family(study, family.id)):
            self._add_positive(text)
        known = dict(imported.recordings_of(study, family.id))
        if packed.facts.sha256 in known.values():
            return imported.KEPT
        name = next(iter(match_files(known, [file])), None)
        if name is None:
            empty = [name for name, sha256 in known.items() if sha256 is None]
            name = empty[0] if len(known) == len(empty) == 1 else self._new_name(file, packed)
            families.add_captions(study, [(text, (), (name,))])
        clips.add_original(study, name, families.of_recording(study, name), packed)
        return imported.REPLACED if known.get(name) else imported.ADDED

    def _new_name(self, file: str, packed: PackedAudio) -> str:
        """Captions that share a name share a recording, so another sound needs another name."""
        for family_id, _ in families.of_recording(self._study, file):
            held = dict(imported.recordings_of(self._study, family_id))[file]
            if held not in (None, packed.facts.sha256):
                return f"{packed.facts.sha256[:8]}/{file}"
        return file

    def summary(self) -> str:
        tally = self._tally
        said = f"Added {counted(tally[imported.ADDED], 'clip')}"
        said += f" and {counted(tally['prompts'], 'new prompt')}."
        if tally[imported.REPLACED]:
            said += f" Clips replaced because their sound changed: {tally[imported.REPLACED]:,}."
        if tally[imported.KEPT]:
            said += f" Clips that were there already: {tally[imported.KEPT]:,}."
        return said

    def notices(self) -> list[str]:
        return [
            f"In this study, {name} names a system that Earmark runs. These clips are {label}."
            for name, label in self._labels.items()
            if name != label
        ]
