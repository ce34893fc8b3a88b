"""Draws the sample on which the default writer's quality is judged, as JSON Lines.

Usage: python benchmarks/draw_sample.py CAPTIONS.csv [--column NAME]... [--except TUNING.csv]...
"""

import argparse
import json
import random
import sys
import tempfile
from pathlib import Path

import earmark


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("captions", type=Path)
    parser.add_argument("--column", action="append", help="only these caption columns")
    parser.add_argument(
        "--except",
        dest="tuning",
        type=Path,
        action="append",
        default=[],
        help="captions to leave out",
    )
    parser.add_argument("--size", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        study, tuning = Path(folder, "study.earmark"), Path(folder, "tuning.earmark")
        seen = set()
        for file in options.tuning:
            earmark.import_captions(tuning, file)
            seen = {row["caption_id"] for row in earmark.rows(tuning, "captions")}
        for column in options.column or [None]:
            earmark.import_captions(study, options.captions, text_column=column)
        outcome = earmark.negate(study, variants=2)
        print(outcome.summary, *outcome.notices, file=sys.stderr)
        captions = {row["caption_id"]: row["text"] for row in earmark.rows(study, "captions")}
        negations = [
            row
            for row in earmark.rows(study, "prompts")
            if row["kind"] == "negation" and row["caption_id"] not in seen
        ]
    for row in random.Random(options.seed).sample(negations, options.size):
        shown = {"caption": captions[row["caption_id"]], "prompt": row["text"]}
        print(json.dumps(shown | {key: row[key] for key in ("events", "truth", "type", "scope")}))


if __name__ == "__main__":
    main()
