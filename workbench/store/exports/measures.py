"""Measures, as exported."""

from workbench.store.exports.table import Export, Rows
from workbench.store.measures import PAIR_AUDIO
from workbench.store.study import Study


def _measures(study: Study) -> Rows:
    for row in study.stream(
        f"""SELECT k.name, k.version, nullif(k.model, ''), p.relation, p.same_seed, s.label,
            a.key, b.key, NULL, m.value, f.key, t.kind, t.type, t.scope, t.writer,
            (SELECT key FROM families WHERE id = p.family_a)
        FROM families f CROSS JOIN {PAIR_AUDIO} JOIN systems s ON s.id = p.system_id
        JOIN prompts t ON t.id = p.prompt_b
        CROSS JOIN measures m ON m.audio_a = a.audio_id AND m.audio_b = b.audio_id
        JOIN metrics k ON k.id = m.metric_id
        WHERE p.family_id = f.id AND m.value IS NOT NULL AND NOT t.retired
        ORDER BY f.key, s.label, p.relation, a.key, b.key, k.name, k.version"""
    ):
        yield *row[:4], None if row[4] is None else bool(row[4]), *row[5:]


EXPORTS = {
    "measures": Export.of(
        "metric version model relation same_seed system clip_a clip_b subject value "
        "family kind type scope writer family_a",
        _measures,
    ),
}
