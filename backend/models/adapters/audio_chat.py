"""An audio chat model, such as Qwen2-Audio or Audio Flamingo 3, through transformers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import transformers

from backend.models.adapters import compute, pretrained
from backend.models.protocol import Message
from workbench.errors import EarmarkError

_MOST_TOKENS = 80
_REMEDY = "Give a whole Qwen2-Audio or Audio Flamingo 3 model, with its processor."


class AudioChat:
    def __init__(self, options: dict[str, Any]) -> None:
        folder = Path(options["folder"])
        if not hasattr(pretrained.read_config(folder, _REMEDY), "audio_config"):
            raise EarmarkError(f"{folder} is not an audio chat model. {_REMEDY}")
        self._processor = transformers.AutoProcessor.from_pretrained(
            folder, local_files_only=True, trust_remote_code=False
        )
        self._processor.tokenizer.padding_side = "left"  # so that every reply starts at one place
        self._rate = self._processor.feature_extractor.sampling_rate
        self._model = pretrained.load_model(transformers.AutoModelForSeq2SeqLM, folder, _REMEDY)

    def info(self) -> dict[str, str]:
        return compute.describe() | {"rate": str(self._rate)}

    def handle(self, message: Message) -> Message:
        """One reply to each question: about its clip, or about none if there are no arrays."""
        questions = message.body["questions"]
        clips: Sequence[Any] = message.arrays or [None] * len(questions)
        asked = list(zip(questions, clips, strict=True))
        return Message({"texts": compute.in_batches(asked, self._replies)})

    def _replies(self, asked: Sequence[tuple[str, Any]]) -> list[str]:
        clips = [clip for _, clip in asked if clip is not None]
        heard = {"audio": clips, "sampling_rate": self._rate} if clips else {}
        texts = [self._chat(question, bool(clips)) for question, _ in asked]
        # A bare `padding` would reach the audio too, which must fill the encoder's whole window.
        inputs = self._processor(
            text=texts, text_kwargs={"padding": True}, return_tensors="pt", **heard
        )
        inputs = inputs.to(self._model.device, self._model.dtype)
        tokens = self._model.generate(
            **inputs,
            max_new_tokens=_MOST_TOKENS,
            do_sample=False,
            num_beams=1,
            repetition_penalty=1.0,  # a checkpoint's own would count padding and option letters
        )
        return self._processor.batch_decode(
            tokens[:, inputs["input_ids"].shape[1] :], skip_special_tokens=True
        )

    def _chat(self, question: str, with_audio: bool) -> str:
        for token in self._processor.tokenizer.get_added_vocab():
            question = question.replace(token, " ".join(token))  # a caption may hold "<sound>"
        # Qwen2-Audio's published template finds audio by its keys, and not by its type.
        content = [{"type": "audio", "audio": "", "audio_url": ""}] * with_audio
        content.append({"type": "text", "text": question})
        return self._processor.apply_chat_template(
            [{"role": "user", "content": content}], add_generation_prompt=True, tokenize=False
        )
