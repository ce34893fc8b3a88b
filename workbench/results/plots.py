"""One plot for each question that a study's tables can answer."""

from collections.abc import Callable, Iterable, Iterator

from workbench.results.audio_tables import baselines_alone, lead_first
from workbench.results.comparison_tables import BY_CLUSTER
from workbench.results.fragility_tables import MODERATE, STRONG
from workbench.results.pairs import Measure
from workbench.results.plot import Axis, Guide, Mark, Panel, Plot
from workbench.results.table import Column, Estimate, Row, Table

_ZERO = ((0.0, "no difference"),)
_THRESHOLDS = ((MODERATE, "moderate"), (STRONG, "strong"))

Panels = Iterator[Panel]


def _axis(name: str, title: str, digits: int, guides: Iterable[Guide] = ()) -> Axis:
    return Axis(Column(name, title, digits), tuple(guides))


def _metric_axis(measure: Measure) -> Axis:
    sense = "higher is more alike" if not measure.metric.is_distance else "lower is more alike"
    return _axis(measure.title, f"{measure.title}: {sense}", measure.metric.digits)


def _marks(rows: Iterable[Row], key: str, label: str, series: str = "system_title") -> list[Mark]:
    return [
        Mark(str(row.get(series, "")), str(row[label]), cell)
        for row in rows
        if isinstance(cell := row.get(key), Estimate)
    ]


def _across(rows: list[Row], columns: list[Column]) -> list[Mark]:
    """One row of the plot for each column of estimates."""
    return [
        Mark(str(row["system_title"]), column.title, cell)
        for column in columns
        for row in rows
        if isinstance(cell := row.get(column.key), Estimate)
    ]


def _pooled(rows: Iterable[Row], *keys: str) -> list[Row]:
    return [row for row in rows if all(row.get(key) in ("all", None) for key in keys)]


def _leakage(table: Table, _: list[Measure]) -> Panels:
    x = _axis("leakage", "Leakage of denied sounds", 2, [(0, "obeys"), (1, "ignores")])
    y = _axis("retention", "Retention of the others", 2, [(0, "lost"), (1, "kept")])
    rows = _pooled(table.rows, "type", "scope", "event_count")
    for judge in dict.fromkeys(str(row["judge"]) for row in rows):
        own = [row for row in rows if row["judge"] == judge]
        marks = [
            Mark(str(row["system_title"]), "", leakage, retention)
            for row in own
            if isinstance(leakage := row.get("leakage"), Estimate)
            if isinstance(retention := row.get("retention"), Estimate)
        ]
        both = Panel(judge, x, marks, y)
        alone = Panel(
            judge, x, [m._replace(label="Leakage") for m in _marks(own, "leakage", "judge")]
        )
        yield both if len(both.drawn) >= len(alone.drawn) else alone


def _shift(table: Table, measures: list[Measure]) -> Panels:
    axis = _axis("shift", "Shift", 2, [(0, "another seed"), (1, "unrelated")])
    panels = [Panel(m.title, axis, _marks(table.rows, m.key, "comparison")) for m in measures]
    return iter(sorted(panels, key=lambda panel: -len(panel.drawn)))  # the best defined first


def _similarity(table: Table, measures: list[Measure]) -> Panels:
    for measure in measures:
        rows = [r for r in table.rows if (r["metric"], r["prompts"]) == (measure.key, "All")]
        yield Panel(measure.title, _metric_axis(measure), _across(rows, table.columns))


def _fragility(table: Table, measures: list[Measure]) -> Panels:
    for measure in measures:
        guides = _THRESHOLDS if measure.metric.name == "clap_cosine" else ()
        axis = _metric_axis(measure)._replace(guides=guides)
        yield Panel(measure.title, axis, _marks(table.rows, measure.key, "comparison"))


def _ladders(table: Table, measures: list[Measure]) -> Panels:
    for ladder, rows in table.facets().items():
        for measure in measures[:1]:
            steps = [row for row in rows if row["step"] != "ends"]
            ends = [r | {"prompts": f"Ends: {r['prompts']}"} for r in rows if r["step"] == "ends"]
            steps.sort(key=lambda row: int(str(row["step"]).partition("–")[0]))
            guides = _THRESHOLDS if measure.metric.name == "clap_cosine" else ()
            marks = _marks([*steps, *ends], measure.key, "prompts")
            count = len({row["prompts"] for row in steps})
            yield Panel(ladder, _metric_axis(measure)._replace(guides=guides), marks, joined=count)


def _differences(table: Table, _: list[Measure]) -> Panels:
    for title in dict.fromkeys(str(row["metric_title"]) for row in table.rows):
        own = [r for r in table.rows if (r["metric_title"], r["unit"]) == (title, BY_CLUSTER)]
        named = [row | {"minus": f"{row['title_b']} − {row['title_a']}"} for row in own]
        axis = _axis("difference", "Difference, by cluster", 3, _ZERO)
        yield Panel(title, axis, _marks(named, "difference", "comparison", "minus"))


def _baselines(table: Table, measures: list[Measure]) -> Panels:
    """Only for systems without an edit, whose baselines no other plot shows."""
    rows = [row for both in baselines_alone(table) for row in both]
    for measure in measures:
        marks = _marks(rows, measure.key, "system_title", "comparison")
        yield Panel(measure.title, _metric_axis(measure), marks)


def _remedy(table: Table, _: list[Measure]) -> Panels:
    axis = _axis("change", "Remedied minus plain", 2, _ZERO)
    ratios = [row for row in table.rows if row["of"] == "presence"]
    yield Panel("Leakage and retention", axis, _marks(ratios, "difference", "measure"))
    for title in dict.fromkeys(row["measure"] for row in table.rows if not ratios):
        rows = [row | {"label": "Change"} for row in table.rows if row["measure"] == title]
        yield Panel(str(title), axis, _marks(rows, "difference", "label"))


def _recaptions(table: Table, _: list[Measure]) -> Panels:
    axis = _axis("score", "Mean score of re-captions: higher is more alike", 3)
    for protocol, rows in table.facets().items():
        yield Panel(protocol, axis, _marks(rows, "mean", "compared"))


def _recall(table: Table, _: list[Measure]) -> Panels:
    axis = Axis(Column("recall", "Answers that chose the clip's own prompt", 0, percent=True))
    for who in dict.fromkeys((row["campaign"], row["answered_by"]) for row in table.rows):
        rows = [row for row in table.rows if (row["campaign"], row["answered_by"]) == who]
        yield Panel(f"{who[0]}, answered by {who[1]}", axis, _marks(rows, "recall", "clips"))


def _agreement(table: Table, _: list[Measure]) -> Panels:
    axis = _axis(
        "correlation", "Rank correlation with a listener", 2, [(0, "none"), (1, "perfect")]
    )
    for task, rows in table.facets().items():
        yield Panel(task, axis, _marks(rows, "correlation", "judge", ""))


_Draw = Callable[[Table, list[Measure]], Panels]
# Of several tables under one key, the first that can be drawn is.
_QUESTIONS: list[tuple[str, str, tuple[str, ...], _Draw, str]] = [
    ("leakage", "Does a denied sound go, and do the others stay?", ("leakage",), _leakage, "Judge"),
    (
        "listener_leakage",
        "Do listeners still hear a denied sound?",
        ("listener_leakage",),
        _leakage,
        "Judge",
    ),
    ("shift", "How far did each edit move the sound?", ("shift",), _shift, "Metric"),
    (
        "audio_similarity",
        "How alike are original, positive and negated audio?",
        ("audio_similarity", "audio_distance"),
        _similarity,
        "Metric",
    ),
    (
        "fragility",
        "Does the sound survive a rewording?",
        ("fragility_clap", "fragility_logmel", "fragility_dtw"),
        _fragility,
        "Metric",
    ),
    (
        "ladders",
        "Does each intensity ladder climb in even steps?",
        ("ladders",),
        _ladders,
        "Ladder",
    ),
    (
        "differences",
        "Do the systems differ on the same prompts?",
        ("paired_tests", "caption_tests"),
        _differences,
        "Metric",
    ),
    ("baselines", "How far apart are seeds, and prompts?", ("distances",), _baselines, "Metric"),
    ("remedy", "Does the remedy help?", ("remedy",), _remedy, "Measure"),
    (
        "recaptions",
        "Does a description of negated audio still match the caption?",
        ("text_protocols",),
        _recaptions,
        "Protocol",
    ),
    ("recall", "Can a judge tell which prompt made a clip?", ("aqa",), _recall, "Judge"),
    (
        "metric_agreement",
        "Which metric agrees with the listeners?",
        ("metric_agreement",),
        _agreement,
        "Task",
    ),
]


def _says_something(panel: Panel) -> bool:
    """Beside a line of no difference, a point without its interval would look like a finding."""
    claims = panel.x.guides == _ZERO
    return any(mark.x.has_interval or not claims for mark in panel.drawn)


def every(tables: dict[str, Table], measures: list[Measure]) -> list[Plot]:
    usable, plots = lead_first(measures), []
    for key, question, sources, draw, choice in _QUESTIONS:
        for source in (each for each in sources if each in tables):
            if panels := [
                panel for panel in draw(tables[source], usable) if _says_something(panel)
            ]:
                plots.append(Plot(key, question, source, panels, choice))
                break
    return plots
