"""Made-up CLAP scores and answers, written into a test's study so that the truth is known."""

import numpy as np

from backend.operations.campaigns import create_campaign
from backend.operations.job import finish
from workbench.results.pairing import FloorFinder
from workbench.store import (
    campaigns,
    clip_measures,
    families,
    floors,
    measures,
    presence,
    prompts,
    systems,
)
from workbench.store.study import Study

MODEL = "planted-for-a-test"


def cosines(path, means):
    """`means` gives each system's mean cosine."""
    random = np.random.default_rng(0)
    with Study(path) as study:
        metric = measures.metric_id(study, "clap_cosine", 1, MODEL)
        for label, mean in means.items():
            sql = f"SELECT a.audio_id, b.audio_id FROM {measures.PAIR_AUDIO} WHERE p.system_id = ?"
            both = study.rows(sql, [systems.named(study, label).id])
            measures.add(study, [(*ids, metric, random.normal(mean, 0.03), None) for ids in both])


def presences(path):
    """An event scores 0.5 where its system renders it, and 0.1 elsewhere."""
    random = np.random.default_rng(0)
    with Study(path) as study:
        metric = measures.metric_id(study, "clap_presence", 1, MODEL)
        deaf = systems.named(study, "control-deaf").id
        audio = dict(study.rows("SELECT id, audio_id FROM clips"))
        rows, finder = [], FloorFinder(families.clusters(study))
        captions = families.get_many(study, families.shuffled_captions(study))
        for family in captions:
            finder.meet(family, floors.positives(study, family.id))
        for family in captions:
            found = [
                r for s in floors.positives(study, family.id) for r in finder.floors(family, s)
            ]
            floors.set_of_family(study, family.id, found)
            own = {prompt.id: prompt for prompt in prompts.of_family(study, family.id)}
            for score in presence.of_family(study, family.id, metric):
                prompt = own.get(score.prompt_id)
                heard = prompt is not None and (
                    prompt.kind == "positive"
                    or prompt.truth[score.event] != "absent"
                    or (score.system_id == deaf and prompt.kind == "negation")
                )
                value = random.normal(0.5 if heard else 0.1, 0.02)
                phrase = family.phrases[score.event]
                rows.append(clip_measures.Row(audio[score.clip_id], metric, phrase, value))
        clip_measures.add(study, rows)


def answers(path, kind, answer, *, raters=3, items=40, source="simulated"):
    """`answer(item, rater)` is what each rater says. Returns (item, [answers])."""
    finish(create_campaign(path, kind, kind, items=items, raters_per_item=raters))
    with Study(path) as study, study.writing():
        drawn = list(campaigns.items(study, campaigns.named(study, kind).id))
        given = [(item, [answer(item, rater) for rater in range(raters)]) for item in drawn]
        for item, said in given:
            for rater, each in enumerate(said):
                campaigns.record(study, item.id, f"script {rater}", source, each, 2.0, 1, {})
    return given
