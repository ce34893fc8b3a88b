"""Counts the word pairs of some captions, and prints resources/lexicon/usage.toml.

Usage: python benchmarks/derive_usage.py CAPTIONS.csv... --column NAME... [--least 3]
"""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path

from workbench.prompts.grammar.reader import find_mentions
from workbench.prompts.grammar.segments import split
from workbench.prompts.hearing.simplify import simplified
from workbench.prompts.rewriting.rewrites import rewritten
from workbench.prompts.rewriting.tokens import tokenise
from workbench.prompts.vocabulary.usage import pairs

HEADER = """\
# Pairs of words that the parser finds in at least {least} captions of AudioCaps' training set
# (Kim et al., 2019) and the first three captions of each clip in Clotho's development set
# (Drossos et al., 2020). Made by benchmarks/derive_usage.py. Do not edit."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--column", action="append", required=True)
    parser.add_argument("--least", type=int, default=3)
    options = parser.parse_args()
    captions: set[str] = set()
    for path in options.files:
        with path.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                captions.update(row[name] for name in options.column if name in row)
    counts: Counter[tuple[str, str, str]] = Counter()
    for caption in captions:
        mentions = simplified(find_mentions(split(rewritten(tokenise(caption)))[0]))
        counts.update({pair for mention in mentions for pair in pairs(mention)})
    table: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for (relation, word, other), count in sorted(counts.items()):
        if count >= options.least and word and other:
            table[relation][word].append(other)
    print(HEADER.format(least=options.least))
    for relation, rows in table.items():
        print(f"\n[{relation}]")
        for word, others in rows.items():
            print(f'"{word}" = "{"|".join(others)}"')


if __name__ == "__main__":
    main()
