"""Scores `affirm`, which reads only a prompt's text, against the truths of Earmark's negations.

A prompt is right if each event's own words, those that no other event has, are all on its side:
in the text that is kept, or among the denied phrases.

Usage: python benchmarks/affirm.py CAPTIONS.csv [--column NAME] [--size 1000] [--show]
"""

import argparse
import csv
import random
import re
from pathlib import Path

from workbench.prompts.affirming import QUIET_SCENE, affirm
from workbench.prompts.analysis import Analysis, analyse
from workbench.prompts.model import ABSENT, Prompt
from workbench.prompts.rules import write_family
from workbench.prompts.typerule import classify
from workbench.prompts.vocabulary.lexicon import look_up


def content(text: str) -> set[str]:
    words = map(look_up, re.findall(r"[a-z-]+", text.lower()))
    return {w.verb or w.noun for w in words if not w.role and w.sound != "noise"} - {"", "someone"}


def is_right(analysis: Analysis, prompt: Prompt) -> bool:
    found = affirm(prompt.text)
    if prompt.scope == "full" and found.text != QUIET_SCENE:
        return False
    if not found.denied or classify(found.negative_prompt):
        return False
    if prompt.scope != "full" and classify(found.text, analysis.caption):
        return False
    sides: dict[bool, set[str]] = {True: set(), False: set()}
    for forms, state in zip(analysis.forms, prompt.truth, strict=True):
        named = f"{forms.present.noun} {forms.absent.any} {forms.absent.never}"
        sides[state == ABSENT] |= content(named) & content(prompt.text)
    denied, kept = sides[True] - sides[False], sides[False] - sides[True]
    return not denied & content(found.text) and kept <= content(found.text) - content(
        found.negative_prompt
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("captions", type=Path)
    parser.add_argument("--column", default="caption")
    parser.add_argument("--size", type=int, default=1000, help="how many captions")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print the prompts that it gets wrong")
    options = parser.parse_args()
    with options.captions.open(encoding="utf-8-sig", newline="") as file:
        captions = sorted({row[options.column] for row in csv.DictReader(file)})
    right = total = 0
    for analysis in map(analyse, random.Random(options.seed).sample(captions, options.size)):
        for prompt in write_family(analysis, range(1)):
            if prompt.kind == "negation":
                total += 1
                if is_right(analysis, prompt):
                    right += 1
                elif options.show:
                    print(prompt.text, "=>", *affirm(prompt.text))
    print(f"{right} of {total} negations are read rightly ({right / total:.2%})")


if __name__ == "__main__":
    main()
