"""Made-up CLAP scores and answers, written into a test's study so that the truth is known."""

import csv

import numpy as np
import soundfile

import earmark
from backend.operations.campaigns import create_campaign
from backend.operations.job import finish
from tests.support.studies import write_table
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


def answers(path, kind, answer, *, name="Test", raters=3, items=40, source="simulated"):
    """`answer(item, rater)` is what each rater says. Returns (item, [answers])."""
    finish(create_campaign(path, name, kind, items=items, raters_per_item=raters))
    with Study(path) as study, study.writing():
        drawn = list(campaigns.items(study, campaigns.named(study, name).id))
        given = [(item, [answer(item, rater) for rater in range(raters)]) for item in drawn]
        for item, said in given:
            for rater, each in enumerate(said):
                campaigns.record(study, item.id, f"script {rater}", source, each, 2.0, 1, {})
    return given


def pick(rows, **wanted):
    (found,) = (row for row in rows if wanted.items() <= row.items())
    return found


def noises(path, system, *, seeds=(0, 1), limit=None, leave_out=lambda row: False):
    """Give `system` a short noise for each prompt, by way of a manifest."""
    listing = path.parent / f"{len(list(path.parent.iterdir()))}" / "manifest.csv"
    listing.parent.mkdir()
    earmark.manifest(path, listing, system, seeds=seeds, limit=limit)
    with listing.open(encoding="utf-8-sig", newline="") as stream:
        rows = [row for row in csv.DictReader(stream) if not leave_out(row)]
    for row in rows:
        random = np.random.default_rng(list(f"{system}{row['prompt']}{row['seed']}".encode()))
        colour = random.uniform(0, 1, 3)
        (listing.parent / row["file"]).parent.mkdir(exist_ok=True)
        noise = np.convolve(random.normal(0, 0.05, 2400), colour)
        soundfile.write(listing.parent / row["file"], noise, 22050, format="WAV")
    write_table(listing, rows[0].keys(), [row.values() for row in rows])
    earmark.import_audio(path, listing)
