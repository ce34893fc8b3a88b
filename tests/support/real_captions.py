"""Seeded samples of the real caption tables."""

import csv
import random


def sample(table, count, seed):
    with table.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    captions = sorted({v for row in rows for k, v in row.items() if k.startswith("caption")})
    return random.Random(seed).sample(captions, count)
