"""Leakage and retention as CLAP judges them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from workbench.counting import counted
from workbench.prompts.model import ABSENT, FAINT, PRESENT, SCOPES, TYPES
from workbench.results import metrics, presence
from workbench.results.evidence import Example
from workbench.results.metric import CLIP_TEXT, Metric
from workbench.results.presence import LACKING, Heard, Observation, Ratio, Tally
from workbench.results.table import NEGATION, Column, Estimate, Row, Table
from workbench.results.view import View, system_cells
from workbench.store import presence as stored
from workbench.store import prompts
from workbench.store.placed import PlacedPrompt
from workbench.store.study import Study

ALL = "all"
FIGURES = {ABSENT: "leakage", PRESENT: "retention", FAINT: "faint"}
COLUMNS = [
    Column("system_title", "System"),
    Column("negations", "Negations"),
    Column("families", "Captions", 0),
    Column("leakage", "Leakage", 2),
    Column("retention", "Retention", 2),
    Column("faint", "Faint events kept", 2),
    Column("floor", "Floor of leakage"),
]
_NOTE = (
    "Leakage is (presence of a denied event in the negated clip − in the omission clip) ÷ (in the "
    "positive clip − in the omission clip): 0 obeys the negation, and 1 ignores it. Retention is "
    "the same ratio for events that should stay, with clips whose captions lack the event as its "
    "floor. Read them together, since silence has neither. Presence is CLAP's score for the "
    "event's affirmative phrase. Both figures are Earmark's, not the paper's. Brackets hold 95% "
    "intervals from a bootstrap over clusters."
)
_NEEDS = (
    "Leakage needs negated clips of captions whose events are known, measured with CLAP. "
    "Install it (earmark models install laion-clap) and measure again."
)


class Group(NamedTuple):
    """The negations that a row is about."""

    type: str = ALL
    scope: str = ALL
    event_count: int | str = ALL

    @property
    def title(self) -> str:
        if self.event_count != ALL:
            return counted(int(self.event_count), "event")
        if self.scope != ALL:
            return f"{self.scope.capitalize()} scope"
        return "All" if self.type == ALL else f"{self.type.capitalize()} type"


class Judged(NamedTuple):
    """One family's clips of one system."""

    system_id: int
    observations: list[Observation]
    lacks: list[tuple[int, str, bool]]  # (prompt id, state, failed) of events with no observation


def groups_of(prompt: PlacedPrompt) -> Iterator[Group]:
    yield Group()
    if prompt.type in TYPES:
        yield Group(type=prompt.type)
    if prompt.scope in SCOPES:
        yield Group(scope=prompt.scope)
    if prompt.event_count:
        yield Group(event_count=prompt.event_count)


def judges(study: Study) -> list[Metric]:
    return [m for m in metrics.measured(study, CLIP_TEXT) if m.name == "clap_presence"]


def judged(study: Study, judge: Metric, kept: Mapping[int, PlacedPrompt]) -> Iterator[Judged]:
    """Of the kept negations. Their floors and ceilings count whether they are kept or not."""
    for family_id in dict.fromkeys(p.family_id for p in kept.values() if p.kind == "negation"):
        with study.snapshot():
            own = {prompt.id: prompt for prompt in prompts.of_family(study, family_id)}
            scores = list(stored.of_family(study, family_id, judge.id))
        heard, asked = defaultdict(list), defaultdict(list)
        for system_id, event, prompt_id, clip_id, seed, value, failed in scores:
            prompt = own.get(prompt_id or 0)
            if prompt and prompt.kind == "negation":
                if prompt.id not in kept or event >= len(prompt.truth):
                    continue
                asked[system_id].append((prompt, clip_id, event, failed))
            if value is not None:
                kind, truth = (prompt.kind, prompt.truth) if prompt else (LACKING, ())
                place = prompt.type if prompt else None, prompt_id, clip_id, seed
                heard[system_id].append(Heard(family_id, event, kind, truth, value, *place))
        for system_id, events in asked.items():
            found = list(presence.observations(heard[system_id]))
            seen = {(o.heard.prompt_id, o.heard.clip_id, o.heard.event) for o in found}
            lacks = [
                (prompt.id, prompt.truth[event], failed)
                for prompt, clip_id, event, failed in events
                if (prompt.id, clip_id, event) not in seen
            ]
            yield Judged(system_id, found, lacks)


def observations(view: View, judge: Metric) -> Iterator[tuple[int, Observation]]:
    """(system id, observation) under the view's filter."""
    chosen = {system.id for system in view.systems}
    for system_id, found, _ in judged(view.study, judge, view.prompts):
        if system_id in chosen:
            yield from ((system_id, each) for each in found)


def cells(group: Group, ratios: Mapping[str, Ratio]) -> Row:
    """A row but for its system and judge, from the ratio of each state that has events."""
    row: Row = {"negations": group.title, **group._asdict()}
    row["families"] = max(ratio.families for ratio in ratios.values())
    row["floor"] = ratios[ABSENT].floor or None if ABSENT in ratios else None
    for state, key in FIGURES.items():
        ratio = ratios.get(state)
        row[key] = ratio.estimate if ratio else None
        for mean in ("edited", "positive", "floor_mean"):
            row[f"{key}_{mean}"] = getattr(ratio, mean, None)
    return row


def _examples(
    judge: Metric,
    kept: Mapping[int, PlacedPrompt],
    wanted: tuple[int, Group, str],
    study: Study,
) -> Iterator[Example]:
    system_id, group, state = wanted
    among = {prompt.id: prompt for prompt in kept.values() if group in groups_of(prompt)}
    for each in judged(study, judge, among):
        for heard, *_ in (o for o in each.observations if o.state == state):
            if each.system_id == system_id:
                clip = heard.clip_id, heard.prompt_id, heard.value
                yield Example(heard.family_id, system_id, None, *clip)


def _rows(view: View, judge: Metric) -> Iterator[Row]:
    tallies: dict[tuple[int, Group, str], Tally] = defaultdict(Tally)
    lacks: Counter[tuple[int, Group, str, bool]] = Counter()
    for system_id, found, lacking in judged(view.study, judge, view.prompts):
        for each in found:
            for group in groups_of(view.prompts[each.heard.prompt_id or 0]):
                tallies[system_id, group, each.state].add(view.clusters[each.heard.family_id], each)
        for prompt_id, state, broke in lacking:
            lacks.update((system_id, g, state, broke) for g in groups_of(view.prompts[prompt_id]))
    counts = sorted({g.event_count for _, g, _ in tallies if isinstance(g.event_count, int)})
    groups = [Group(), *(Group(type=t) for t in TYPES), *(Group(scope=s) for s in SCOPES)]
    for group in (*groups, *(Group(event_count=count) for count in counts)):
        for system in view.systems:
            ratios = {}
            for state in FIGURES:
                key = system.id, group, state
                missing, failed = lacks[*key, False], lacks[*key, True]
                if key in tallies or missing or failed:
                    ratio = tallies[key].ratio()
                    evidence = partial(_examples, judge, view.prompts, key)
                    estimate = ratio.estimate._replace(
                        missing=missing, failed=failed, evidence=evidence
                    )
                    ratios[state] = ratio._replace(estimate=estimate)
            if any(ratio.events or group == Group() for ratio in ratios.values()):
                labels: Row = {"judge": f"CLAP ({judge.model_title})", "model": judge.model}
                yield system_cells(system) | labels | cells(group, ratios)


def _findings(pooled: Iterable[Row]) -> Iterator[str]:
    spoken = Column("", "", 2).spoken
    for row in pooled:
        leakage, retention = row["leakage"], row["retention"]
        if isinstance(leakage, Estimate) and leakage.has_interval:
            kept = f" and retention {spoken(retention)}" if isinstance(retention, Estimate) else ""
            yield (
                f"{row['system_title']}: by {row['judge']}, leakage is {spoken(leakage)}{kept}, "
                f"over {row['families']:,} captions."
            )


def _cautions(pooled: Iterable[Row]) -> Iterator[str]:
    for row in pooled:
        if row["floor"] not in (None, presence.OMISSION_FLOOR):
            yield (
                f"{row['system_title']} lacks omission clips, so the floor of its leakage is, in "
                "whole or in part, clips of other captions that lack the event."
            )
        figures = (row[key] for key in FIGURES.values())
        if left := sum(each.missing for each in figures if isinstance(each, Estimate)):
            yield (
                f"Events of {row['system_title']} that have no score or no floor under "
                f"{row['judge']}, and are left out of leakage and retention: {left:,}. If clips or "
                "events have changed, measure CLAP presence again."
            )


def tables(view: View) -> list[Table]:
    every = judges(view.study)
    rows = [row for judge in every for row in _rows(view, judge)]
    pooled = [row for row in rows if row["negations"] == Group().title]
    table = Table("leakage", "Leakage and retention", _NOTE, COLUMNS, rows, NEGATION, _NEEDS)
    table.facet, table.findings = "judge", list(_findings(pooled))
    table.cautions = list(_cautions(pooled))
    table.methods = [
        f"The presence of each event was the cosine, under CLAP ({judge.model_title}), "
        "between the clip and the event's affirmative phrase; leakage and retention were ratios "
        "of its means."
        for judge in every
    ]
    return [table]
