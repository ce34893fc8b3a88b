"""Tables of what a study holds. The prompt set is counted whole, whatever the filter."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from workbench.prompts.diversity import Diversity
from workbench.prompts.model import SCOPES, TYPES
from workbench.results.evidence import Example
from workbench.results.table import Column, Estimate, Row, Table
from workbench.results.view import View, system_cells
from workbench.store import counts, prompts, screenings, systems, tallies
from workbench.store.study import Study
from workbench.store.tallies import Labels

_BY_SCOPE = [Column(scope, f"{scope.capitalize()} scope", 0) for scope in SCOPES]
_NONE = "The study has no negated prompts. Import captions and negate them."


class Negations(NamedTuple):
    captions: int
    by_label: Counter[Labels]
    diversity: list[float | None]

    def by(self, name: str) -> Counter[str | int | None]:
        found: Counter[str | int | None] = Counter()
        for labels, count in self.by_label.items():
            found[getattr(labels, name)] += count
        return found


_kept: dict[object, Negations] = {}


def negations(study: Study) -> Negations:
    """A pass over every negation, kept until the prompts change: a million take seconds."""
    version = study.path.resolve(), counts.prompts_version(study)
    if found := _kept.get(version):
        return found
    diversity, captions = Diversity(), 0
    for caption, rows in prompts.negations_by_caption(study):
        diversity.add(caption, [row[0] for row in rows])
        captions += 1
    by_label: Counter[Labels] = Counter()
    for labels, count in tallies.negations(study):
        by_label[labels] += count
    variety = diversity.distinct_bigrams, diversity.frames, diversity.commonest_frame_share
    _kept.clear()
    found = _kept[version] = Negations(captions, by_label, [diversity.index, *variety])
    return found


def _prompts(labels: Labels, study: Study) -> Iterator[Example]:
    return (Example(f, prompt_id=p) for f, p in tallies.negations_with(study, labels))


def _by_scope(held: dict[Labels, int], wanted: Labels | None) -> Row:
    """`wanted` finds the prompts of `held` again, if anything can."""
    row: Row = {}
    for scope in (*SCOPES, None):
        count = sum(n for labels, n in held.items() if scope in (None, labels.scope))
        evidence = partial(_prompts, wanted._replace(scope=scope)) if wanted and count else None
        row[scope or "total"] = Estimate(count, evidence=evidence)
    return row


def _prompt_table(study: Study) -> Table:
    held = negations(study).by_label
    note = "Positive and omission prompts are not counted among the negations."
    columns = [Column("type", "Type"), *_BY_SCOPE, Column("total", "Total", 0)]
    table = Table("negations", "Negated prompts", note, columns, needs=_NONE)
    others = sorted({labels.type for labels in held if labels.type not in TYPES}, key=str)
    for type_ in (*TYPES, *others) if held else ():
        own = {labels: n for labels, n in held.items() if labels.type == type_}
        cells = _by_scope(own, Labels(type_) if type_ else None)
        table.rows.append({"type": type_ or "unlabelled"} | cells)
    if held:
        table.rows.append({"type": "all"} | _by_scope(held, Labels()))
    return table


def diversity_table(study: Study) -> Table:
    found, held = negations(study), counts.holdings(study)
    table = Table(
        "diversity",
        "Captions and diversity",
        "Diversity is distinct prompts over prompts, per caption, averaged. Templates meet that "
        "easily, so the bigrams and sentence frames stand beside it. A study holds each wording "
        "of a caption once: an imported file's own diversity is reported when it is imported.",
        [
            Column("captions", "Captions", 0),
            Column("negated_captions", "Negated", 0),
            Column("set_aside", "Set aside", 0),
            Column("negations", "Negations", 0),
            Column("diversity", "Diversity", 3),
            Column("distinct_bigrams", "Distinct bigrams", 0),
            Column("frames", "Frames", 0),
            Column("commonest_frame_share", "Commonest frame", 1, percent=True),
        ],
    )
    if held.captions:
        figures = held.captions, found.captions, held.set_aside, found.by_label.total()
        keys = [column.key for column in table.columns]
        table.rows.append(dict(zip(keys, [*figures, *found.diversity], strict=True)))
    return table


def _event_table(study: Study) -> Table:
    held = negations(study).by_label
    return Table(
        "events",
        "Sound events per caption",
        "Captions, and their negations by scope. Captions that were set aside are not counted.",
        [
            *(Column("events", "Events", 0), Column("captions", "Captions", 0)),
            *(*_BY_SCOPE, Column("total", "Negations", 0)),
        ],
        [
            {"events": events, "captions": captions}
            | _by_scope(
                {labels: n for labels, n in held.items() if labels.event_count == events},
                Labels(event_count=events),
            )
            for events, captions in counts.captions_by_event_count(study)
        ],
    )


def _screening_table(study: Study) -> Table:
    return Table(
        "screening",
        "Entailment screen",
        "A model's second opinion, not a rating by people.",
        [
            Column("model", "Model"),
            Column("screened", "Screened", 0),
            Column("doubted", "Doubted", 0),
        ],
        [{"model": m, "screened": n, "doubted": d} for m, n, d in screenings.totals(study)],
    )


def _clips(system_id: int, study: Study) -> Iterator[Example]:
    return (Example(f, system_id, None, c, p) for f, c, p in tallies.made_clips(study, system_id))


def _clip_row(found: systems.SystemCounts) -> Row:
    made = Estimate(found.live, evidence=partial(_clips, found.system.id))
    row: Row = {"seeds": list(found.seeds), "made": made, "waiting": found.waiting}
    return system_cells(found.system) | row | {"failed": found.failed}


def _clip_table(view: View) -> Table:
    return Table(
        "clips",
        "Clips",
        "Prompts that share a wording share a clip. Clips of retired prompts are not counted.",
        [
            Column("system_title", "System"),
            Column("seeds", "Known seeds"),
            Column("made", "Made", 0),
            Column("waiting", "Waiting", 0),
            Column("failed", "Failed", 0),
        ],
        [
            _clip_row(found)
            for found in systems.counts(view.study)
            if found.system in view.systems or found.system.nature == systems.RECORDING
        ],
    )


def tables(view: View) -> list[Table]:
    builders = (_prompt_table, diversity_table, _event_table, _screening_table)
    return [*(build(view.study) for build in builders), _clip_table(view)]
