"""Tables of what a study holds."""

from collections import Counter
from typing import NamedTuple

from workbench.prompts.diversity import Diversity
from workbench.prompts.model import SCOPES, TYPES
from workbench.results.table import Column, Table
from workbench.store import counts, prompts, screenings, systems
from workbench.store.study import Study


class _Negations(NamedTuple):
    captions: int
    by_label: Counter[tuple[str | None, str | None]]
    diversity: list[float | None]


_kept: dict[object, _Negations] = {}


def _negations(study: Study) -> _Negations:
    """One pass over every negation, kept until the prompts change: a million take seconds."""
    version = study.path.resolve(), counts.prompts_version(study)
    if found := _kept.get(version):
        return found
    by_label: Counter[tuple[str | None, str | None]] = Counter()
    diversity, captions = Diversity(), 0
    for caption, rows in prompts.negations_by_caption(study):
        diversity.add(caption, [row[0] for row in rows])
        by_label.update(row[1:] for row in rows)
        captions += 1
    variety = diversity.distinct_bigrams, diversity.frames, diversity.commonest_frame_share
    _kept.clear()
    found = _kept[version] = _Negations(captions, by_label, [diversity.index, *variety])
    return found


def prompt_table(study: Study) -> Table:
    negations = _negations(study).by_label
    columns = [Column("type", "Type"), *(Column(s, f"{s.capitalize()} scope", 0) for s in SCOPES)]
    table = Table(
        "negations",
        "Negated prompts",
        "Positive and omission prompts are not counted among the negations.",
        [*columns, Column("total", "Total", 0)],
    )
    others = sorted({type_ for type_, _ in negations if type_ not in TYPES}, key=str)
    for label in (*TYPES, *others, "all") if negations else ():
        own = [(scope, n) for (type_, scope), n in negations.items() if label in ("all", type_)]
        by_scope = {s: sum(n for scope, n in own if scope == s) for s in SCOPES}
        table.rows.append(
            {"type": label or "unlabelled", **by_scope, "total": sum(n for _, n in own)}
        )
    return table


def diversity_table(study: Study) -> Table:
    found, held = _negations(study), counts.holdings(study)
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
        table.rows.append(
            {
                c.key: figure
                for c, figure in zip(table.columns, [*figures, *found.diversity], strict=True)
            }
        )
    return table


def event_table(study: Study) -> Table:
    return Table(
        "events",
        "Sound events per caption",
        "Captions that were set aside are not counted.",
        [Column("events", "Events", 0), Column("captions", "Captions", 0)],
        [{"events": n, "captions": count} for n, count in counts.captions_by_event_count(study)],
    )


def screening_table(study: Study) -> Table:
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


def clip_table(study: Study) -> Table:
    return Table(
        "clips",
        "Clips",
        "Prompts that share a wording share a clip.",
        [
            Column("system_title", "System"),
            Column("seeds", "Seeds"),
            Column("made", "Made", 0),
            Column("waiting", "Waiting", 0),
            Column("failed", "Failed", 0),
        ],
        [
            {
                "system": found.system.label,
                "system_title": found.system.title,
                "nature": found.system.nature,
                "seeds": list(found.seeds),
                "made": found.made,
                "waiting": found.waiting,
                "failed": found.failed,
            }
            for found in systems.counts(study)
        ],
    )
