"""Measures, as exported."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from workbench.store import clips
from workbench.store.clip_measures import PLACED, own_values
from workbench.store.exports import texts
from workbench.store.exports.table import Export, Rows
from workbench.store.measures import PAIR_AUDIO
from workbench.store.study import Study

_COLUMNS = (
    "metric version model relation same_seed system clip_a clip_b subject value "
    "family kind type scope writer family_a reference captioner n"
)
_METRIC = "k.name, k.version, nullif(k.model, '')"
_SYSTEM = "JOIN systems s ON s.id = c.system_id"


def _of_pairs(study: Study) -> Rows:
    for row in study.stream(
        f"""SELECT {_METRIC}, p.relation, p.same_seed, s.label,
            a.key, b.key, NULL, m.value, f.key, t.kind, t.type, t.scope, t.writer,
            (SELECT key FROM families WHERE id = p.family_a), NULL, NULL, NULL
        FROM families f CROSS JOIN {PAIR_AUDIO} JOIN systems s ON s.id = p.system_id
        JOIN prompts t ON t.id = p.prompt_b
        CROSS JOIN measures m ON m.audio_a = a.audio_id AND m.audio_b = b.audio_id
        JOIN metrics k ON k.id = m.metric_id
        WHERE p.family_id = f.id AND m.value IS NOT NULL AND NOT t.retired
        ORDER BY f.key, s.label, p.relation, a.key, b.key, k.name, k.version, k.model"""
    ):
        yield *row[:4], None if row[4] is None else bool(row[4]), *row[5:]


def _of_clips(study: Study) -> Iterator[dict[str, Any]]:
    if not study.value("SELECT 1 FROM clip_measures LIMIT 1"):
        return
    shared = f"{_METRIC}, s.label, c.key, nullif(m.subject, ''), m.value"
    names = "metric version model system clip_a subject value relation kind type scope writer"
    sql = f"""SELECT {shared}, NULL, t.kind, t.type, t.scope, t.writer
            FROM {PLACED} {own_values("t.text")} {_SYSTEM} WHERE t.family_id = :family
        UNION SELECT {shared}, NULL, NULL, NULL, NULL, NULL
            FROM recordings r CROSS JOIN clips c ON c.id = r.clip_id {own_values("c.text")}
            {_SYSTEM} WHERE r.family_id = :family
        UNION SELECT {shared}, 'lacks-event', NULL, NULL, NULL, NULL
            FROM floors o CROSS JOIN clips c ON c.id = o.clip_id {own_values("NULL")} {_SYSTEM}
            WHERE o.family_id = :family AND k.name = 'clap_presence' AND m.subject = o.event
        ORDER BY 4, 8, 5, 1, 2, 3, 6, 9, 10, 11, 12"""
    for family_id in clips.families_with_audio(study):
        key = study.value("SELECT key FROM families WHERE id = ?", [family_id])
        for row in study.rows(sql, {"family": family_id}):
            yield dict(zip(names.split(), row, strict=True), family=key)


def _of_sets(study: Study) -> Iterator[dict[str, Any]]:
    names = "version", "model", "relation", "system"
    for name, *labels, clip_count, value, matched_count, matched, floor in study.rows(
        f"""SELECT {_METRIC}, m.relation, s.label, clips, value, matched_clips, matched, floor
        FROM set_measures m JOIN metrics k ON k.id = m.metric_id
        JOIN systems s ON s.id = m.system_id ORDER BY 5, 4, 1, 2, 3"""
    ):
        for metric, figure, size in (
            (name, value, clip_count),
            (f"{name}_same_n", matched, matched_count),
            (f"{name}_floor", floor, matched_count),
        ):
            if figure is not None:
                yield dict(zip(names, labels, strict=True), metric=metric, value=figure, n=size)


def _measures(study: Study) -> Rows:
    yield from _of_pairs(study)
    columns = _COLUMNS.split()
    for row in chain(_of_clips(study), _of_sets(study), texts.measure_rows(study)):
        yield tuple(map(row.get, columns))


EXPORTS = {"measures": Export.of(_COLUMNS, _measures)}
