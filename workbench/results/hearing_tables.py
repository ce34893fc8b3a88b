"""Which sounds listeners heard, and how alike they found two clips."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from workbench.campaigns.checks import CANNOT_TELL
from workbench.campaigns.design import PAIRS, PRESENCE
from workbench.campaigns.pairs import SCALE, TAGS
from workbench.campaigns.presence import FAINTLY, HEARD
from workbench.prompts.model import KIND_TITLES
from workbench.results import bootstrap, presence
from workbench.results.panels import (
    ALL,
    LEAD,
    UNLABELLED,
    Panel,
    Rated,
    evidence,
    grouped,
    over_answers,
    system_cells,
)
from workbench.results.presence import LACKING
from workbench.results.table import LISTENERS, Column, Estimate, Row, Table
from workbench.results.view import View

_CLIPS = {"negation": "negated", LACKING: "of another caption"}
_LEAKAGE = Column("leakage", "Leakage", 2)


def _counts(panel: Panel, rated: Sequence[Rated]) -> Row:
    answers = [answer.answer for each in rated for answer in each.said]
    counts = {"items": len(rated), "answers": len(answers)}
    return {
        **panel.cells(),
        **system_cells(rated),
        **counts,
        "cannot_tell": answers.count(CANNOT_TELL),
    }


def _presence_rows(view: View, panel: Panel) -> Iterator[Row]:
    for (_, kind, state), rated in grouped(
        panel.rated, lambda facts: [(facts["system"], facts["clip"], facts["state"])]
    ):
        yield _counts(panel, rated) | {
            "clips": _CLIPS.get(kind, kind),
            "kind": kind,
            "truth": state,
            "heard": over_answers(view, rated, lambda _, a: HEARD.get(a.answer)),
            "heard_faintly": over_answers(
                view, rated, lambda _, a: a.answer == FAINTLY if a.answer in HEARD else None
            ),
        }


def _heard(rated: Sequence[Rated]) -> list[presence.Heard]:
    found = []
    for item, said, family_id in rated:
        facts, values = item.facts, [HEARD[each.answer] for each in said if each.answer in HEARD]
        kind, truth = facts["clip"], tuple(facts["truth"])
        if values:
            about = facts.get("about", family_id)
            found.append(
                presence.Heard(about, facts["event"], kind, truth, fmean(values), facts["type"])
            )
    return sorted(found, key=lambda each: each.family_id)


def _leakage_rows(view: View, panel: Panel) -> Iterator[Row]:
    for _, own in grouped(panel.rated, lambda facts: [(facts["system"],)]):
        references = [each for each in own if each.item.facts["clip"] != "negation"]
        for (type_,), negated in grouped(
            own, lambda f: [(ALL,), (f["type"] or UNLABELLED,)] * (f["clip"] == "negation")
        ):
            heard = _heard([*negated, *references])
            ratios = {
                name: figure(heard, view.clusters)
                for name, figure in (
                    ("leakage", presence.leakage),
                    ("retention", presence.retention),
                    ("faint", presence.faint),
                )
            }
            shown = evidence(negated)
            yield {
                **panel.cells(),
                **system_cells(own),
                "judge": f"{panel.who}, in “{panel.ledger.campaign.name}”",
                **{"type": type_, "scope": ALL, "event_count": ALL},
                "floor": ratios["leakage"].floor,
                **{name: each.estimate._replace(evidence=shown) for name, each in ratios.items()},
            }


def _pair_labels(facts: dict[str, Any]) -> list[tuple[str, str, str]]:
    return [(facts["system"], facts["family_kind"], facts["relation"])]


def _similarity_rows(view: View, panel: Panel) -> Iterator[Row]:
    for (_, kind, relation), rated in grouped(panel.rated, _pair_labels):
        scaled = [answer for each in rated for answer in each.said if answer.answer in SCALE]
        mean = over_answers(
            view, rated, lambda _, a: int(a.answer) if a.answer in SCALE else None, bootstrap.mean
        )
        if mean.low is not None and mean.high is not None:
            mean = mean._replace(low=max(mean.low, 1), high=min(mean.high, len(SCALE)))
        row = _counts(panel, rated) | {"relation": relation, "kind": kind, "similarity": mean}
        row["pairs"] = f"{KIND_TITLES[kind]}, {relation}" if kind in KIND_TITLES else relation
        for tag in TAGS:
            row[tag] = fmean(tag in a.details.get("tags", ()) for a in scaled) if scaled else None
        yield row


def tables(view: View, panels: Sequence[Panel]) -> list[Table]:
    hearing, comparing = ([p for p in panels if p.kind == kind] for kind in (PRESENCE, PAIRS))
    lead, answers = [*LEAD, Column("system_title", "System")], Column("answers", "Answers", 0)
    unheard = "Nobody has answered a presence campaign. Create one on the Rate page."
    leakage = [row for panel in hearing for row in _leakage_rows(view, panel)]
    return [
        Table(
            "listener_leakage",
            "Leakage and retention, by ear",
            "Presence is the share of listeners who hear an event. Leakage is 0 when denied "
            "events are heard no more than at the floor, and 1 when as often as in the positive "
            "clip. Retention is the same for events that should stay.",
            [
                *(*lead, Column("type", "Type"), Column("floor", "Floor of leakage"), _LEAKAGE),
                *(Column("retention", "Retention", 2), Column("faint", "Faint events", 2)),
            ],
            leakage,
            LISTENERS,
            unheard,
            findings=[
                f"In “{row['campaign']}”, answered by {row['answered_by']}, the leakage of "
                f"{row['system_title']} is {_LEAKAGE.spoken(found)}."
                for row in leakage
                if isinstance(found := row["leakage"], Estimate)
                if found.has_interval and row["type"] == ALL
            ],
        ),
        Table(
            "presence",
            "Sounds heard",
            "The share of answers that heard the event, faintly or not. “Cannot tell” is left "
            "out. Brackets hold 95% intervals over clusters.",
            [
                *(*lead, Column("clips", "Clips"), Column("truth", "In the prompt"), answers),
                Column("cannot_tell", "Cannot tell", 0),
                Column("heard", "Heard", 1, percent=True),
                Column("heard_faintly", "Only faintly", 1, percent=True),
            ],
            [row for panel in hearing for row in _presence_rows(view, panel)],
            LISTENERS,
            unheard,
        ),
        Table(
            "pair_similarity",
            "Similarity, by ear",
            "The mean on a scale from 1 (completely different) to 5 (the same), and the share of "
            "answers that tagged each difference. Edited pairs share their seed.",
            [
                *(*lead, Column("pairs", "Pairs"), answers, Column("similarity", "Similarity", 2)),
                *(Column(tag, tag.title(), 0, percent=True) for tag in TAGS),
            ],
            [row for panel in comparing for row in _similarity_rows(view, panel)],
            LISTENERS,
            "Nobody has answered a campaign of pairs. Create one on the Rate page.",
        ),
    ]
