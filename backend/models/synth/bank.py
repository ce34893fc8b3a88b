"""The user's own labelled recordings, in place of synthesised voices."""

import functools
import re
from pathlib import Path

import numpy as np
import soxr

from backend.audio.decode import decode_file
from backend.models import folders
from backend.models.synth import keywords
from backend.models.synth.dsp import RATE, Signal, Take
from workbench.errors import EarmarkError


class Bank:
    def __init__(self, folder: Path, digest: str) -> None:
        self._folder = folder
        self._digests = folders.file_digests(folder, folders.bank_files(folder))
        if folders.folder_digest(folder, self._digests) != digest:
            raise folders.changed(folder)
        self._files: dict[str, list[Path]] = {}
        for path in self._digests:
            self._files.setdefault(path.relative_to(folder).parts[0], []).append(path)
        self._voices = {label: keywords.voice_for(" ".join(_words(label))) for label in self._files}
        self._read = functools.lru_cache(maxsize=64)(self._decode)

    def label_for(self, phrase: str) -> str | None:
        """The label that names the same sound, with the most words in common.

        Where the synthesiser knows the label, the phrase must ask for the same voice, so that a
        folder "dog" does not answer "a dog growls". Otherwise every word of the label must occur.
        """
        voice, stems = keywords.voice_for(phrase), _stems(phrase)

        def fits(label: str) -> bool:
            own = _stems(label)
            if self._voices[label]:
                return voice is self._voices[label] and (own <= stems or not _rivals(own, stems))
            return bool(own) and own <= stems

        fitting = [label for label in self._files if fits(label)]
        return max(fitting, key=lambda label: len(_stems(label) & stems), default=None)

    def play(self, label: str, take: Take) -> Signal:
        """The seed picks a recording. Unreadable and silent ones are passed over."""
        files = self._files[label]
        for index in take.chance.permutation(len(files)):
            recording = self._read(files[index], take.frames)
            if recording is not None:
                spare = take.frames - len(recording)
                lead = take.count(0, spare)
                return np.pad(recording, (lead, spare - lead))
        raise EarmarkError(
            f"No recording in {self._folder / label} can be read and has sound. Replace them."
        )

    def _decode(self, path: Path, frames: int) -> Signal | None:
        """The loudest stretch of at most `frames`."""
        try:
            sound = decode_file(path)
        except EarmarkError:
            sound = None
        if folders.file_digest(path) != self._digests[path]:
            raise folders.changed(self._folder)
        if sound is None or not np.isfinite(sound.samples).all():
            return None
        signal = np.asarray(soxr.resample(sound.mono(), sound.rate, RATE), dtype=np.float64)
        if len(signal) > frames:
            energy = np.concatenate(([0], np.cumsum(signal * signal)))
            start = int((energy[frames:] - energy[:-frames]).argmax())
            signal = signal[start : start + frames].copy()
        return signal if signal.any() else None


# A voice covers all of these, but a recording is of one.
_KINDS = (
    {"man", "men", "mal"},
    {"woman", "women", "femal", "lady"},
    {"baby", "infant", "child", "children", "kid", "boy", "girl", "toddler"},
)


def _rivals(label: set[str], phrase: set[str]) -> bool:
    return any(label & kind and not phrase & kind for kind in _KINDS) and any(
        phrase & kind for kind in _KINDS
    )


def _words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return re.findall(r"[^\W\d_]+", spaced.casefold())


def _stems(text: str) -> set[str]:
    """Enough to make cry, cries and crying one word."""
    stems = set()
    for word in set(_words(text)) - {"a", "an", "the", "of"}:
        word = re.sub(r"(?<=..)ie[sd]$", "y", word)
        word = re.sub(r"(?<=...)(ing|ed|es|e|(?<!s)s)$", "", word)
        stems.add(re.sub(r"(.)\1$", r"\1", word))
    return stems
