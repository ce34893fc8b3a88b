"""Each library called as its own manual says, one prompt at a time, with nothing of Earmark's.

Run by path in the audio environment, in the folder of tiny_audio_models.py: CASES_AS_JSON FILE.
"""

import json
import sys
from unittest import mock

import diffusers
import numpy as np
import tangoflux
import torch
import transformers

sys.modules["laion_clap"] = None  # audiocraft would import it, and it fetches tokenizers
from audiocraft.models import AudioGen, MusicGen  # noqa: E402


def audiocraft(kind, folder):
    with mock.patch("audiocraft.models.encodec.Path") as path:
        path().exists.return_value = False  # here a codec's name on the hub is also a folder
        model = kind.get_pretrained(folder)

    def call(text, seed, negative, **options):
        model.set_generation_params(**options)
        torch.manual_seed(seed)
        return model.generate([text])[0].T

    return call


def audioldm2():
    folder = "cvssp/audioldm2"
    language_model = transformers.GPT2LMHeadModel.from_pretrained(f"{folder}/language_model")
    pipe = diffusers.AudioLDM2Pipeline.from_pretrained(folder, language_model=language_model)
    return lambda *request, **options: piped(pipe, *request, **options)[:, None]


def stable_audio():
    pipe = diffusers.StableAudioPipeline.from_pretrained("stabilityai/stable-audio-open-1.0")
    return lambda *request, **options: piped(pipe, *request, **options).T


def piped(pipe, text, seed, negative, **options):
    generator = torch.Generator().manual_seed(seed)
    return pipe(text, negative_prompt=negative or None, generator=generator, **options).audios[0]


def tango():
    with mock.patch.object(tangoflux, "snapshot_download", lambda repo_id: repo_id):
        model = tangoflux.TangoFluxInference()

    def call(text, seed, negative, **options):
        torch.manual_seed(seed)
        return model.generate(text, **options).T

    return call


LIBRARIES = {
    "musicgen-small-audiocraft": lambda: audiocraft(MusicGen, "facebook/musicgen-small"),
    "audiogen": lambda: audiocraft(AudioGen, "facebook/audiogen-medium"),
    "own": lambda: audiocraft(MusicGen, "own"),
    "audioldm2": audioldm2,
    "stable-audio-open": stable_audio,
    "tangoflux": tango,
}

if __name__ == "__main__":
    clips = {}
    for case, (library, requests, options) in json.loads(sys.argv[1]).items():
        call = LIBRARIES[library]()
        clips[case] = np.stack([np.asarray(call(*request, **options)) for request in requests])
    np.savez(sys.argv[2], **clips)
