"""Playing stored clips to a model that replies in words."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from backend.models.model_host import ModelFailed, ModelHost
from workbench.errors import EarmarkError
from workbench.store import audio
from workbench.store.study import Study

_MOST_SECONDS = 30  # the window of Whisper's encoder, on which all of these models are built
_LEAST_SECONDS = 0.1  # anything shorter comes to no audio token, and fails its batch
_MOST_FAILURES_IN_A_ROW = 8
_PLAIN_QUESTION = "What do you hear?"


class Reply(NamedTuple):
    text: str | None
    error: str | None = None


class Listener:
    """One bad clip fails alone. A model that fails on a plain tone as well stops the job."""

    def __init__(self, study: Study, host: ModelHost) -> None:
        self._study, self._host = study, host
        self._failures = 0
        self._cut: set[int] = set()

    def replies(
        self, questions: Sequence[str], audio_ids: Sequence[int] | None
    ) -> Generator[None, None, list[Reply]]:
        rate = int((yield from self._host.start())["rate"])
        replies: dict[int, Reply] = {}
        clips: dict[int, NDArray[np.float32]] = {}
        for at, audio_id in enumerate(audio_ids or ()):
            try:
                clips[at] = self._samples(audio_id, rate)
            except EarmarkError as error:
                replies[at] = Reply(None, str(error))
        waiting = [[at for at in range(len(questions)) if at not in replies]]
        while waiting and (batch := waiting.pop()):
            body = {"questions": [questions[at] for at in batch]}
            try:
                answer = yield from self._host.call(body, [clips[at] for at in batch if clips])
            except ModelFailed as error:
                if len(batch) > 1:
                    waiting += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
                    continue
                replies[batch[0]] = Reply(None, str(error))
                self._failures += 1
                if self._failures >= _MOST_FAILURES_IN_A_ROW:
                    yield from self._prove(len(clips[batch[0]]) if clips else 0)
            else:
                self._failures = 0
                replies |= dict(zip(batch, map(Reply, answer.body["texts"]), strict=True))
        return [replies[at] for at in range(len(questions))]

    def _prove(self, length: int) -> Generator[None, None, None]:
        """Tell a run of bad clips, which every later run would stop at, from a broken model."""
        tone = [(np.sin(np.arange(length) / 8) / 8).astype(np.float32)] if length else []
        try:
            yield from self._host.call({"questions": [_PLAIN_QUESTION]}, tone)
        except ModelFailed as error:
            raise EarmarkError(
                f"Stopped, since the model failed {self._failures} times in a row, and then on a "
                f"plain test too. Check its files and its memory, or choose another device. {error}"
            ) from None
        self._failures = 0

    def _samples(self, audio_id: int, rate: int) -> NDArray[np.float32]:
        from backend.audio.packing import unpack
        from backend.metrics.features import prepare

        sound = unpack(audio.get(self._study, audio_id))
        if sound.seconds > _MOST_SECONDS:
            self._cut.add(audio_id)
        samples = prepare(sound, rate)[: _MOST_SECONDS * rate]
        if not np.isfinite(samples).all():
            raise EarmarkError("The clip holds samples that are not numbers.")
        return np.pad(samples, (0, max(0, round(_LEAST_SECONDS * rate) - len(samples))))

    def notices(self) -> list[str]:
        told = f"Clips of which only the first {_MOST_SECONDS} s were heard: {len(self._cut):,}."
        return [told] if self._cut else []
