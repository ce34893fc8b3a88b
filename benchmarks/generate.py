"""Times `generate` with MusicGen against transformers' own loop of one prompt at a time.

The model has MusicGen-small's real dimensions and random weights, so it makes noise. Its work
does not depend on its weights. Both sides run in float32 on the same device, with guidance 3,
top-k 250 and a seed for each clip.

Usage: python benchmarks/generate.py [--clips 8] [--loop-clips 1] [--seconds 10]
"""

import argparse
import itertools
import os
import sys
import tempfile
import time
from collections.abc import Generator
from pathlib import Path
from typing import Any
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import torch
import transformers

import earmark
from backend.models.adapters import compute
from backend.models.client import GeneratorHost
from backend.operations.generate import generate
from backend.operations.groups import add_free_prompt
from backend.operations.job import finish
from workbench.store.study import Study

SEEDS = (0, 1)


def write_prompts(count: int) -> list[str]:
    moods = ["A calm", "A restless", "A bright and cheerful", "A slow and very dark"]
    kinds = ["piano piece", "string quartet", "synthesiser groove with drums", "folk song"]
    endings = ["", " without vocals", " with no bass at all", " that fades out near the end"]
    texts = [f"{m} {k}{e}" for e, m, k in itertools.product(endings, moods, kinds)]
    if count > len(texts):
        sys.exit(f"At most {len(texts) * len(SEEDS)} clips")
    return texts[:: len(texts) // count][:count]


def save_model(folder: Path, prompts: list[str]) -> None:
    words = sorted({f"▁{word}" for prompt in prompts for word in prompt.split()})
    vocabulary = [("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0), *((word, -1.0) for word in words)]
    text = transformers.T5Config(d_model=768, d_ff=3072, num_layers=12, num_heads=12)
    codec = transformers.EncodecConfig(
        sampling_rate=32000,
        upsampling_ratios=[8, 5, 4, 4],
        target_bandwidths=[2.2],
        codebook_size=2048,
        num_filters=64,
        use_causal_conv=False,
        use_conv_shortcut=False,
    )
    decoder = transformers.MusicgenDecoderConfig(
        hidden_size=1024, ffn_dim=4096, num_hidden_layers=24, num_attention_heads=16
    )
    config = transformers.MusicgenConfig(
        text_encoder=text.to_dict(), audio_encoder=codec.to_dict(), decoder=decoder.to_dict()
    )
    torch.manual_seed(0)
    model = transformers.MusicgenForConditionalGeneration(config)
    for quantizer in model.audio_encoder.quantizer.layers:  # all zeros when new
        quantizer.codebook.embed.normal_(std=0.05)
    model.generation_config.update(decoder_start_token_id=2048, pad_token_id=2048)
    model.save_pretrained(folder)
    transformers.T5Tokenizer(vocab=vocabulary, extra_ids=0).save_pretrained(folder)
    print(f"{model.num_parameters() / 1e6:.0f}M random parameters, on {compute.describe()}")


def time_the_loop(folder: Path, prompts: list[str], seconds: float) -> float:
    """Seconds for one clip, with the model loaded and warm."""
    model = transformers.MusicgenForConditionalGeneration.from_pretrained(folder)
    model.to(compute.device()).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)

    def call(prompt: str, tokens: int) -> None:
        torch.manual_seed(SEEDS[0])
        inputs = tokenizer([prompt], return_tensors="pt").to(model.device)
        options = {"do_sample": True, "guidance_scale": 3.0, "top_k": 250}
        model.generate(**inputs, max_new_tokens=tokens, **options).cpu()

    call(prompts[0], 12)
    began = time.perf_counter()
    for prompt in prompts:
        call(prompt, round(50 * seconds) + 3)
    return (time.perf_counter() - began) / len(prompts)


def time_earmark(study: Path, folder: Path, seconds: float) -> tuple[float, float, float]:
    """Seconds in all, until the model is loaded, and inside the model."""
    loaded: dict[GeneratorHost, float] = {}
    start = GeneratorHost.start

    def watched(host: GeneratorHost) -> Generator[None, None, Any]:
        info = yield from start(host)
        loaded.setdefault(host, time.perf_counter())
        return info

    began = time.perf_counter()
    with mock.patch.object(GeneratorHost, "start", watched):
        job = generate(
            study, "musicgen-small", seeds=SEEDS, seconds=seconds, checkpoint=str(folder)
        )
        outcome = finish(job)
    ended = time.perf_counter()
    if outcome.failed:
        sys.exit("\n".join(outcome.notices))
    ((host, ready),) = loaded.items()
    print(f"{outcome.summary} Batches of up to {host.batch_size}.")
    return ended - began, ready - began, host.model_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clips", type=int, default=8, help="made by Earmark; an even number")
    parser.add_argument("--loop-clips", type=int, default=1, help="made by the library's loop")
    parser.add_argument("--seconds", type=float, default=10.0)
    options = parser.parse_args()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    prompts = write_prompts(max(1, options.clips // len(SEEDS)))
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["EARMARK_HOME"] = str(Path(scratch, "home"))
        study, folder = Path(scratch, "study.earmark"), Path(scratch, "random")
        with Study(study, create=True) as opened:
            for prompt in prompts:
                add_free_prompt(opened, prompt, "benchmark")
        save_model(folder, prompts)
        each = time_the_loop(folder, prompts[: options.loop_clips], options.seconds)
        print(f"library's loop: {each:.1f} s for a {options.seconds:g} s clip", flush=True)
        whole, loading, inside = time_earmark(study, folder, options.seconds)
        clips = sum(1 for _ in earmark.rows(study, "clips"))
    working = whole - loading
    print(f"earmark: {working / clips:.1f} s a clip, after {loading:.1f} s to hash and load")
    print(f"clips a second: {each * clips / working:.1f} times the loop (target: 3)")
    print(f"  with Earmark's loading counted and the loop's not: {each * clips / whole:.1f} times")
    added = working - inside
    print(f"host, queue and storage: {added:.2f} s on the model's {inside:.1f} s", end=", ")
    print(f"{added / inside:.1%} (target: under 5%)")


if __name__ == "__main__":
    main()
