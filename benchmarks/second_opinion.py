"""Scores a sample from draw_sample.py with the entailment screen's model, which must be installed.

Usage: python benchmarks/second_opinion.py SAMPLE.jsonl [--first 250]
"""

import argparse
import json
from pathlib import Path

from backend.models import text_models
from backend.models.text_client import EntailmentHost
from backend.operations.job import finish
from workbench.prompts import llm_screen
from workbench.prompts.analysis import analyse


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sample", type=Path)
    parser.add_argument("--first", type=int, help="only this many prompts")
    options = parser.parse_args()
    lines = options.sample.read_text("utf-8").splitlines()[: options.first]
    model = text_models.find(text_models.DEFAULT_SCREEN, text_models.SCREEN)
    accepted = 0
    with EntailmentHost.local(model) as host:
        finish(host.start())
        for row in map(json.loads, lines):
            analysis, truth = analyse(row["caption"]), row["truth"]
            answers = finish(host.chances(llm_screen.questions(row["prompt"], analysis, truth)))
            if llm_screen.score(answers, analysis, truth) >= llm_screen.DOUBT_BELOW:
                accepted += 1
            else:
                print("doubted:", row["prompt"], flush=True)
    print(f"{model.name} accepts {accepted} of {len(lines)}")


if __name__ == "__main__":
    main()
