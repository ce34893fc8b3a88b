"""Audio files, as a generator outside Earmark would leave them."""

import csv

import numpy as np
import soundfile


def noise(path, seed=0, shape=(4000, 1), rate=16000, level=0.1):
    path.parent.mkdir(exist_ok=True)
    samples = np.random.default_rng(seed).normal(0, level, shape).astype(np.float32)
    soundfile.write(path, samples, rate, "FLOAT")
    return samples


def fill(manifest, most=None):
    """Make a manifest's files, as someone's own generator would."""
    with manifest.open(encoding="utf-8-sig", newline="") as stream:
        listed = list(csv.DictReader(stream))[:most]
    for number, row in enumerate(listed):
        noise(manifest.parent / row["file"], number)
    return len(listed)
