"""How well the real entailment model parts right prompts from planted wrong ones."""

import random
from collections import defaultdict

import pytest

from backend.models import text_models
from backend.models.text_client import EntailmentHost
from backend.operations.job import finish
from backend.operations.machine import install_model
from tests.support import real_captions
from workbench.prompts import llm_screen, rules
from workbench.prompts.analysis import analyse


def cases(captions):
    """(kind, text, analysis, truth), from one negation of each caption."""
    chance = random.Random(0)
    for number, analysis in enumerate(a for a in map(analyse, captions) if not a.set_aside):
        family = rules.write_family(analysis, range(1))
        prompt = chance.choice([p for p in family if p.kind == "negation"])
        yield "as written", prompt.text, analysis, prompt.truth
        if prompt.scope != "full":
            yield "wrong event denied", prompt.text, analysis, prompt.truth[1:] + prompt.truth[:1]
        elif len(prompt.truth) > 1:
            yield "too much denied", prompt.text, analysis, ("present", *prompt.truth[1:])
        if number % 5 == 0:
            yield "no negation", analysis.caption, analysis, prompt.truth
        if number % 5 == 1:
            omission = next(p for p in family if p.kind == "omission" and p.truth == prompt.truth)
            yield "dropped, not denied", omission.text, analysis, prompt.truth


@pytest.mark.slow
def test_planted_faults_are_doubted_and_few_real_prompts_are(shared):
    captions = real_captions.sample(shared / "audiocaps/train.csv", 67, seed=11)
    captions += real_captions.sample(shared / "clotho/development.csv", 33, seed=11)
    asked = [(case, llm_screen.questions(*case[1:])) for case in cases(captions)]
    pairs = sorted({pair for _, own in asked for pair in own})
    finish(install_model(text_models.DEFAULT_SCREEN))
    with EntailmentHost.local(text_models.find(text_models.DEFAULT_SCREEN, "screen")) as host:
        finish(host.start())
        answers = dict(zip(pairs, finish(host.chances(pairs)), strict=True))
    doubted = defaultdict(list)
    for (kind, _, analysis, truth), own in asked:
        score = llm_screen.score([answers[pair] for pair in own], analysis, truth)
        doubted[kind].append(score < llm_screen.DOUBT_BELOW)
    for kind, verdicts in doubted.items():
        print(f"\n{kind}: {sum(verdicts)} of {len(verdicts)} doubted", end="")
    share = {kind: sum(verdicts) / len(verdicts) for kind, verdicts in doubted.items()}
    assert share["as written"] < 0.15
    assert min(share[k] for k in ("wrong event denied", "too much denied", "no negation")) > 0.85
