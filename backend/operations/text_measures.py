"""The stage of `measure` that scores captions, negated prompts and re-captions."""

from collections.abc import Callable, Generator, Sequence

from backend.metrics.choice import Choice
from backend.models import choosing, install, trained
from backend.models.entries import Model, not_installed
from backend.models.model_host import ModelHost
from backend.operations import text_scores
from backend.operations.job import Job, Outcome, Progress, batches, counted, waiting
from workbench.errors import EarmarkError
from workbench.results.metric import Metric
from workbench.results.text_metrics import ENCODER, REGRESSOR, TRAINED, TUNED
from workbench.store import measures, recaptions, text_measures
from workbench.store.study import Study
from workbench.texts import comparisons

MODEL_ROLES = (ENCODER, REGRESSOR)

_KINDS = {ENCODER: trained.ENCODER, REGRESSOR: trained.REGRESSOR}
_PAIRS_PER_WRITE = 512


def _models(study: Study, metric: Metric, choice: Choice) -> list[Model]:
    """A folder that a training made goes to the trained metric, and never passes for frozen."""
    kind = _KINDS[metric.needs]
    chosen = [(model, trained.model_in(model.folder)) for model in choice.of_role(metric.needs)]
    if metric.name in (TUNED, TRAINED):
        own = [made for _, made in chosen if made and made.role == metric.needs]
        return own or trained.of_study(study, kind)[:1]
    return [model for model, made in chosen if not made] or [choosing.find(trained.PUBLISHED[kind])]


def lack(study: Study, metric: Metric, choice: Choice) -> str | None:
    models, kind = _models(study, metric, choice), _KINDS[metric.needs]
    if not models:
        return f"This study has no trained {kind} on this machine. Run: earmark train STUDY {kind}"
    return next((str(not_installed(m)) for m in models if not install.status(m).installed), None)


def stage(
    study: Study, metrics: Sequence[Metric], choice: Choice, renew: Callable[[], None]
) -> Job:
    outcome, new = Outcome(""), 0
    for metric in metrics:
        for model in _models(study, metric, choice):
            try:
                with ModelHost(model, choice.device) as host:
                    new += yield from _score(study, metric, host, renew)
            except EarmarkError as error:  # one broken model does not hold back the others
                outcome.notices.append(f"{metric.name} stopped. {error}")
                outcome.failed += 1
    if not recaptions.captioners(study):
        outcome.notices.append(
            "No clip has a re-caption, so the text metrics compared only captions with their "
            "negations. Run earmark recaption, or earmark import recaptions, and measure again."
        )
    outcome.summary = f"Scored {counted(new, 'pair')} of texts."
    return outcome


def _score(
    study: Study, metric: Metric, host: ModelHost, renew: Callable[[], None]
) -> Generator[Progress, None, int]:
    identity, captioners = host.model.identity(), list(recaptions.captioners(study))
    metric_id = measures.metric_id(study, metric.name, metric.version, identity)
    parts = comparisons.sample(study)
    new, done, total = 0, 0, sum(map(len, parts))
    for part in parts:
        progress = Progress(metric.title, done, total, "families")
        yield progress
        found = comparisons.of_families(study, part, captioners)
        wanted = dict.fromkeys(each.texts for each in found if each.texts)
        known = text_measures.get(study, metric_id, wanted)
        for batch in batches([texts for texts in wanted if texts not in known], _PAIRS_PER_WRITE):
            if metric.needs == ENCODER:
                scoring = text_scores.cosines(study, host, identity, batch)
            else:
                scoring = text_scores.regressed(host, batch)
            values = yield from waiting(scoring, progress)
            text_measures.add(study, metric_id, dict(zip(batch, values, strict=True)))
            new += len(batch)
            renew()
        done += len(part)
        renew()
    return new
