"""The stage of `measure` that scores captions, negated prompts and re-captions."""

from collections.abc import Callable, Generator, Sequence

from backend.metrics.choice import Choice
from backend.metrics.text_scorers import ClusterScorer, LocalScorer, Named, Scorer
from backend.metrics.workers import Workers
from backend.models import choosing, install, trained
from backend.models.entries import Model, not_installed
from backend.models.model_host import ModelHost
from backend.operations import text_scores
from backend.operations.job import Job, Outcome, Progress, batches, counted, waiting
from backend.operations.measuring.encoders import LOOKING, ask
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


def _on_workers(cluster: Workers | None, model: Model) -> Generator[Progress, None, str | None]:
    """The identity of the workers' copy of a model. A trained one is only on this machine."""
    if cluster is None or trained.is_name(model.name):
        return None
    done = yield from ask(cluster, install.identify, model.name, model.role, stage=LOOKING)
    identity: str | None = done.value
    return identity


def lack(
    study: Study, metric: Metric, choice: Choice, cluster: Workers | None
) -> Generator[Progress, None, str | None]:
    models, kind = _models(study, metric, choice), _KINDS[metric.needs]
    if not models:
        return f"This study has no trained {kind} on this machine. Run: earmark train STUDY {kind}"
    for model in models:
        if not (install.status(model).installed or (yield from _on_workers(cluster, model))):
            return str(not_installed(model))
    return None


def stage(
    study: Study,
    metrics: Sequence[Metric],
    choice: Choice,
    cluster: Workers | None,
    renew: Callable[[], None],
) -> Job:
    outcome, new = Outcome(""), 0
    for metric in metrics:
        for model in _models(study, metric, choice):
            try:
                if (identity := (yield from _on_workers(cluster, model))) and cluster:
                    named = Named(model.name, model.role, identity, choice.device)
                    remote = ClusterScorer(cluster, named, model.batch_size)
                    new += yield from _score(study, metric, remote, identity, renew)
                    continue
                if cluster:
                    outcome.notices.append(
                        f"{metric.name} ran on this machine, since the workers lack {model.name}."
                    )
                with ModelHost(model, choice.device) as host:
                    local = LocalScorer(host)
                    new += yield from _score(study, metric, local, model.identity(), renew)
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
    study: Study, metric: Metric, scorer: Scorer, identity: str, renew: Callable[[], None]
) -> Generator[Progress, None, int]:
    captioners = list(recaptions.captioners(study))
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
                scoring = text_scores.cosines(study, scorer, identity, batch)
            else:
                scoring = text_scores.regressed(scorer, batch)
            # The model is loaded for the first batch, and only if there is one.
            shown = progress if new else Progress(f"Loading the model for {metric.title}")
            values = yield from waiting(scoring, shown)
            text_measures.add(study, metric_id, dict(zip(batch, values, strict=True)))
            new += len(batch)
            renew()
        done += len(part)
        renew()
    return new
