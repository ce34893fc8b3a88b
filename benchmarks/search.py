"""Looks for the slowest searches on a study, among seeded random ones made from its own words.

Usage: python benchmarks/search.py STUDY [--searches 2000] [--seed 1]

A time is the CPU time of finding a first page on a new connection, without the window. The
baseline reads every prompt once. `scale.py --keep` leaves a study of a million prompts.
"""

import argparse
import random
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import astuple
from itertools import pairwise
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from backend.operations.upkeep import complete_index
from workbench.prompts.model import SCOPES, TYPES
from workbench.store import search
from workbench.store.folding import folded, words
from workbench.store.query import Query
from workbench.store.study import Study

PAGE = 30
EVENTS = ((1, 1), (2, 2), (3, 3), (4, 999))
FILTERS: tuple[Sequence[Any], ...] = (TYPES, SCOPES, EVENTS, list(search.STATUSES))
SIGNED = ("{},", "{};", "{}.", ",{}", "{}'s", "{}-", "{} ,", '"{}')


def kinds(study: Study, rng: random.Random) -> dict[str, Callable[[], str]]:
    texts = study.column("SELECT text FROM prompts WHERE id % 37 = 0")
    captions = study.column("SELECT text FROM families")
    used, own = (Counter(words(folded(" ".join(each)))) for each in (texts, captions))
    commonest, said = ([word for word, _ in c.most_common(n)] for c, n in ((used, 25), (own, 300)))
    frame = [w for w, n in used.most_common(400) if n / len(texts) > 3 * own[w] / len(captions)]
    pools, following = [frame, frame, commonest, said, said, list(own)], defaultdict(list)
    for text in texts:
        for first, second in pairwise(text.split()):
            following[first].append(second)

    def some(least: int, most: int, make: Callable[[], str]) -> str:
        return " ".join(make() for _ in range(rng.randint(least, most)))

    def word(letters: int = 99) -> str:
        return rng.choice(rng.choice(pools))[: rng.randint(1, letters)]

    def chain() -> str:
        """Every two neighbours occur together, though the whole may not."""
        made = [rng.choice(commonest)]
        for _ in range(rng.randint(1, 5)):
            made.append(rng.choice(following[made[-1]] or commonest))
        return f'"{" ".join(made)}"'

    return {
        "frame words": lambda: some(2, 3, lambda: rng.choice(frame)),
        "frame and caption word": lambda: f"{rng.choice(frame)} {rng.choice(said)}",
        "caption words": lambda: some(2, 2, lambda: rng.choice(said)),
        "commonest words": lambda: some(3, 7, lambda: rng.choice(commonest)),
        "prefixes": lambda: some(1, 4, lambda: word(4)),
        "punctuation": lambda: some(1, 2, lambda: rng.choice(SIGNED).format(word(12))),
        "a prompt, partly typed": lambda: rng.choice(texts)[: rng.randint(5, 120)],
        "a prompt in quotes": lambda: f'"{rng.choice(texts)}"',
        "unlikely phrase": lambda: f'"{some(2, 3, lambda: word(20))}"',
        "likely phrases": lambda: some(1, 2, chain),
    }


def timed(path: Path, query: Query) -> tuple[float, int]:
    with Study(path) as study:
        started = time.thread_time()
        found = search.families(study, query, PAGE)
        return 1000 * (time.thread_time() - started), len(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", type=Path)
    parser.add_argument("--searches", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    complete_index(options.study)
    with Study(options.study) as study:
        makers, started = kinds(study, rng), time.thread_time()
        study.value("SELECT count(*) FROM prompts WHERE text LIKE '%zebra%'")
        print(f"one LIKE over every prompt: {1000 * (time.thread_time() - started):.0f} ms")
    every = []
    for kind, make in makers.items():
        tried = []
        for _ in range(options.searches // len(makers)):
            share = rng.choice([0, 0.45])
            query = Query(
                make(), *(rng.choice(f) if rng.random() < share else None for f in FILTERS)
            )
            tried.append((*timed(options.study, query), query))
        tried.sort(key=lambda each: each[0], reverse=True)
        every += [ms for ms, _, _ in tried]
        print(f"{kind}: median {tried[len(tried) // 2][0]:.1f} ms")
        for ms, found, query in tried[:3]:
            print(f"  {ms:5.1f} ms {found:3} found ", *filter(None, astuple(query)))
    cuts = statistics.quantiles(every, n=100)
    print(f"median {cuts[49]:.1f} ms, 99th percentile {cuts[98]:.1f}, slowest {max(every):.1f}")


if __name__ == "__main__":
    main()
