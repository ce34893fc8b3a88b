"""The two trainings of the text protocols, each ending in an evaluation on unseen pairs."""

import dataclasses
import shutil
import time
from collections import Counter
from collections.abc import Callable, Generator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from backend.metrics.text_scorers import LocalScorer
from backend.models import choosing, steps, trained
from backend.models.entries import Model
from backend.models.model_host import ModelHost
from backend.operations import text_scores, training_plan
from backend.operations.job import Job, Outcome, Progress, batches, counted, waiting
from backend.operations.training_plan import Plan
from workbench.errors import EarmarkError
from workbench.results import text_metrics, training_tables
from workbench.store import trainings
from workbench.store.leases import lease
from workbench.store.study import Study
from workbench.store.trainings import Training
from workbench.texts import batching, evaluation, wording

DEFAULT_BASE = trained.PUBLISHED[trained.ENCODER]
NEWEST = "tuned"  # names the study's newest fine-tuned encoder

_ADAPTER = "backend.models.adapters.text_training:Training"
_CHECKPOINT_SECONDS = 20
_SCORED_AT_ONCE = 128


def train(
    path: Path,
    kind: str,
    *,
    model: str | None = None,
    settings: Mapping[str, object] | None = None,
    device: str = "auto",
) -> Job:
    chosen = training_plan.settings_of(kind, settings or {})
    yield Progress("Preparing the training")
    with Study(path) as study, lease(study, f"training the {kind}") as renew:
        base = _base(study, kind, model)
        tuned = trained.card(base.folder)
        frozen = choosing.find(tuned.design["frozen"] if tuned else base.name, text_metrics.ENCODER)
        frozen_host = ModelHost(frozen, device)  # refuses now, and not after the training
        design = {"model": base.name, "base": base.identity(), "frozen": frozen.name}
        learnt = trained.learnt(base.folder)
        plan = yield from training_plan.plan(study, kind, design | {"settings": chosen}, learnt)
        folder = trained.folder(plan.training.name)
        done = trained.card(folder)
        verb = "Trained" if done is None else "Already trained:"
        if done is None:
            with steps.exclusive(folder.with_suffix(".lock")):
                done = yield from _run(study, plan, base, frozen_host, device, renew)
        trainings.put(study, done)
        training_plan.clear(done.name)
    return Outcome(
        f"{verb} {done.name}, on {counted(len(plan.train), 'pair')}. "
        + training_tables.finding(done),
        [f"Its weights and evaluation are in {folder}.", *training_tables.cautions(done)],
    )


def _base(study: Study, kind: str, name: str | None) -> Model:
    """A regressor learns far sooner from an encoder that already tells what is denied."""
    own = trained.of_study(study, trained.ENCODER)
    name = name or (NEWEST if own and kind == trained.REGRESSOR else DEFAULT_BASE)
    if name == NEWEST or trained.is_name(name):
        found = next((model for model in own if name in (NEWEST, model.name)), None)
        if found is None:
            raise EarmarkError(
                f"This study has no encoder '{name}' on this machine. "
                "Train one first: earmark train STUDY encoder"
            )
        return found
    model = choosing.find(name, text_metrics.ENCODER)
    return trained.model_in(model.folder) or model


def _run(
    study: Study, plan: Plan, base: Model, frozen: ModelHost, device: str, renew: Callable[[], None]
) -> Generator[Progress, None, Training]:
    name, kind, design, _ = plan.training
    settings, work = design["settings"], training_plan.work_folder(name)
    total = batching.step_count(len(plan.train), settings["epochs"], settings["batch_size"])
    options = {"kind": kind, "settings": settings, "steps": total}
    options["checkpoint"] = str(work / "checkpoint.safetensors")
    texts = [(pair.text_a, pair.text_b) for pair in plan.test]
    scores: dict[str, list[float]] = {"trained": [], "frozen": []}
    draft = work / "model"
    with ModelHost(dataclasses.replace(base, adapter=_ADAPTER), device, options) as host:
        try:
            info = yield from waiting(host.start(), Progress(f"Loading {base.name}"))
        except EarmarkError:
            if not Path(options["checkpoint"]).exists():  # so there is nothing to resume
                trainings.forget_unfinished(study, name)
            raise
        yield from _learn(host, plan, int(info["step"]), total, renew)
        for batch in batches(texts, _SCORED_AT_ONCE):
            progress = Progress("Evaluating", len(scores["trained"]), len(texts), "pairs")
            scores["trained"] += yield from waiting(
                text_scores.regressed(LocalScorer(host), batch), progress
            )
            renew()
        shutil.rmtree(draft, ignore_errors=True)
        yield from waiting(host.call({"export": str(draft)}), Progress("Saving the model"))
    with frozen:
        identity = frozen.model.identity()
        comparing = text_scores.cosines(study, LocalScorer(frozen), identity, texts)
        scores["frozen"] = yield from waiting(comparing, Progress("Evaluating the frozen encoder"))
    scores["regex"] = [wording.regex_score(*pair) for pair in texts]
    report = {"frozen": identity, "steps": total, "device": info["device"], **_sizes(plan)}
    done = plan.training._replace(
        report=report | {"scores": evaluation.evaluate(plan.test, scores)}
    )
    trained.write_card(draft, done)
    trained.write_learnt(draft, trained.learnt(base.folder) | {p.caption_id for p in plan.train})
    shutil.rmtree(trained.folder(name), ignore_errors=True)
    draft.replace(trained.folder(name))
    return done


def _learn(
    host: ModelHost, plan: Plan, start: int, total: int, renew: Callable[[], None]
) -> Generator[Progress, None, None]:
    settings, saved = plan.training.design["settings"], time.monotonic()
    order = batching.batches(
        plan.train, settings["epochs"], settings["batch_size"], settings["seed"]
    )
    for step, batch in islice(enumerate(order), start, None):
        progress = Progress(f"Training the {plan.training.kind}", step, total, "steps")
        yield progress
        yield from waiting(host.call({"learn": batch}), progress)
        if step + 1 == total or time.monotonic() - saved > _CHECKPOINT_SECONDS:
            yield from waiting(host.call({"save": True}), progress)
            saved = time.monotonic()
        renew()


def _sizes(plan: Plan) -> dict[str, Any]:
    return {
        side: {
            "pairs": len(pairs),
            "clusters": len({pair.cluster for pair in pairs}),
            "frames": len({wording.frame(t) for p in pairs for t in (p.text_a, p.text_b)} - {""}),
            "kinds": dict(Counter(pair.kind for pair in pairs)),
        }
        for side, pairs in (("train", plan.train), ("test", plan.test))
    }
