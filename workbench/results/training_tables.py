"""How well each trained text model parts negations from paraphrases, beside its baselines."""

from typing import Any

from workbench.results.table import TEXT, Column, Estimate, Row, Table
from workbench.results.view import View
from workbench.store import trainings
from workbench.store.trainings import Training
from workbench.texts.evaluation import ALL, HARD, NEGATIONS
from workbench.texts.pairs import KINDS

_AUCS = {
    ALL: Column("auc", "AUC, all pairs", 3),
    NEGATIONS: Column("auc_negations", "AUC, caption against negation", 3),
    HARD: Column("auc_hard", "AUC, hard pairs", 3),
}
_TRAINED = {"encoder": "Fine-tuned encoder", "regressor": "Trained regressor"}
_NAMES = [Column("training", "Training"), Column("scorer", "Scored by")]
_NEEDS = "No text model has been trained. Run: earmark train STUDY encoder."


def _report(training: Training) -> dict[str, Any]:
    return training.report or {}


def _auc(training: Training, scorer: str, subset: str) -> Estimate:
    return Estimate(**_report(training)["scores"][scorer]["auc"][subset])


def finding(training: Training) -> str:
    def both(scorer: str) -> str:
        whole, hard = (_AUCS[s].parts(_auc(training, scorer, s))[0] for s in (ALL, HARD))
        return f"{whole} and {hard}"

    whole, hard = (_AUCS[s].spoken(_auc(training, "trained", s)) for s in (ALL, HARD))
    return (
        f"On {_report(training)['test']['pairs']:,} pairs of unseen clusters and sentence frames, "
        f"{training.name} has an AUC of {whole}, and {hard} on the hard pairs. The frozen encoder "
        f"has {both('frozen')}, and the negation-word regex {both('regex')}."
    )


def cautions(training: Training) -> list[str]:
    if _auc(training, "trained", HARD).value is not None:
        return []
    return [
        f"{training.name} could not be tested on hard pairs, so it may only spot negation words. "
        "They need captions with several events, best negated with --variants 3."
    ]


def _method(training: Training) -> str:
    report, design = _report(training), training.design
    settings = ", ".join(f"{k.replace('_', ' ')} {v:g}" for k, v in design["settings"].items())
    return (
        f"The {training.kind} {training.name} was trained from {design['base']} on "
        f"{report['train']['pairs']:,} pairs ({settings}), and tested on "
        f"{report['test']['pairs']:,} pairs from {report['test']['clusters']:,} other clusters "
        f"in {report['test']['frames']:,} other sentence frames."
    )


def tables(view: View) -> list[Table]:
    aucs = Table(
        "text_trainings",
        "Trained text models",
        "The chance that a paraphrase outscores a contradiction, on clusters and sentence frames "
        "that training never saw: 0.5 is blind, 1 is perfect. In a hard pair both texts deny one "
        "event and keep another. The split and the hard pairs are Earmark's, not the paper's.",
        [*_NAMES, *_AUCS.values()],
        section=TEXT,
        needs=_NEEDS,
    )
    means = Table(
        "text_training_scores",
        "Trained text models, by kind of pair",
        "Mean score on the test pairs. Two wordings of one truth and two captions of one recording "
        "are paraphrases; the other three kinds are contradictions.",
        [*_NAMES, *(Column(kind, kind.replace("-", " ").capitalize(), 3) for kind in KINDS)],
        section=TEXT,
        needs=_NEEDS,
    )
    for training in trainings.every(view.study):
        if training.report is None:
            aucs.cautions.append(f"{training.name} is unfinished. Train again to resume it.")
            continue
        for scorer, title in (
            ("trained", _TRAINED.get(training.kind, training.kind)),
            ("frozen", f"Frozen {training.report['frozen']}"),
            ("regex", "Negation-word regex"),
        ):
            names: Row = {"training": training.name, "scorer": title}
            aucs.rows.append(names | {c.key: _auc(training, scorer, s) for s, c in _AUCS.items()})
            mean = training.report["scores"][scorer]["mean"]
            means.rows.append(names | {kind: mean.get(kind) for kind in KINDS})
        if _auc(training, "trained", ALL).has_interval:
            aucs.findings.append(finding(training))
        aucs.cautions += cautions(training)
        aucs.methods.append(_method(training))
    return [aucs, means]
