"""TangoFlux, through its own library, which takes one prompt at a time."""

import json
from collections.abc import Sequence
from importlib import metadata

import diffusers
import torch
from safetensors.torch import load_file
from tangoflux.model import TangoFlux as Network

from backend.models.adapters import compute, pretrained
from backend.models.generator import Made, Request, Setup
from workbench.errors import EarmarkError

_FILES = ("config.json", "tangoflux.safetensors", "vae.safetensors")
_REMEDY = f"Give a folder that holds {', '.join(_FILES)}."


class TangoFlux:
    def __init__(self, setup: Setup) -> None:
        assert setup.folder
        folder, self._device = setup.folder, compute.device()
        self._settings, self._revision = setup.settings, setup.revision
        # Its makers run it in float32 alone, and its T5 encoder overflows in half precision.
        self._dtype = compute.precision(setup.settings["precision"], half_is_safe=False)
        diffusers.utils.logging.set_verbosity_error()
        pretrained.require_files(folder, _FILES, _REMEDY)
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        if (folder / config.get("text_encoder_name", "config.json")).is_dir():
            config["text_encoder_name"] = str(folder / config["text_encoder_name"])
        try:
            self._model = Network(config)
        except OSError as error:
            raise EarmarkError(
                f"{folder} needs a text encoder that could not be loaded: "
                f"{str(error).splitlines()[0]} Check the network: it is fetched on first use."
            ) from None
        self._vae = diffusers.AutoencoderOobleck()
        for part, name in ((self._model, _FILES[1]), (self._vae, _FILES[2])):
            unread = part.load_state_dict(load_file(folder / name), strict=False).missing_keys
            unread = [key for key in unread if not key.startswith("text_encoder.")]  # it has those
            pretrained.refuse_missing(part, unread, folder / name, _REMEDY)
            part.to(self._device).eval()
        if self._dtype != torch.float32:
            network = self._model.transformer
            network.forward = torch.autocast(self._device, self._dtype)(network.forward)
        rate = self._vae.config.sampling_rate
        most = self._model.audio_seq_len * self._vae.hop_length / rate
        if setup.settings["seconds"] > most + 0.05:  # its 30 s are 29.95 s
            raise EarmarkError(f"This checkpoint makes at most {most:.2f} s. Give fewer --seconds.")

    def info(self) -> dict[str, str]:
        versions = {name: metadata.version(name) for name in ("tangoflux", "diffusers")}
        return compute.describe(self._dtype) | versions | {"revision": self._revision}

    def generate(self, requests: Sequence[Request]) -> list[Made]:
        with torch.no_grad():
            return [self._one(request) for request in requests]

    def _one(self, request: Request) -> Made:
        settings, rate = self._settings, self._vae.config.sampling_rate
        torch.manual_seed(request.seed % 2**64)  # it draws its noise on the CPU, from this
        latents = self._model.inference_flow(
            request.text,
            num_inference_steps=settings["steps"],
            guidance_scale=settings["guidance"],
            duration=settings["seconds"],
            disable_progress=True,
        )
        wave = self._vae.decode(latents.float().transpose(2, 1)).sample[0]
        return Made(compute.sound(wave[:, : int(settings["seconds"] * rate)], rate))
