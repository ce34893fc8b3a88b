"""Clips and their systems, as exported."""

import json

from workbench import ids
from workbench.store import systems
from workbench.store.audio import SILENCE_DB
from workbench.store.exports.table import Export, Rows
from workbench.store.study import Study


def _clips(study: Study) -> Rows:
    for key, text, *facts, level, nature, scene, retired in study.stream(
        """SELECT c.key, c.text, s.label, CASE WHEN c.seed >= 0 THEN c.seed END,
            a.rate, a.channels, 1.0 * a.frames / a.rate, a.peak,
            a.sha256, a.level_db, s.nature, c.scene,
            NOT EXISTS (SELECT 1 FROM placements WHERE clip_id = c.id)
            AND NOT EXISTS (SELECT 1 FROM recordings WHERE clip_id = c.id)
        FROM clips c JOIN systems s ON s.id = c.system_id JOIN audio a ON a.id = c.audio_id
        ORDER BY s.label, c.key"""
    ):
        extra = level, level < SILENCE_DB, nature, text, scene or None, bool(retired)
        yield key, ids.prompt_id(text), *facts, *extra


def _systems(study: Study) -> Rows:
    for system in systems.every(study):
        spec = json.loads(system.spec or "{}")
        described = (spec.get(fact) for fact in ("name", "checkpoint", "settings"))
        yield system.label, system.key, system.nature, *described, system.remedy_of


def _failures(study: Study) -> Rows:
    for key, text, *rest in study.stream(
        "SELECT c.key, c.text, s.label, c.seed, c.error FROM clips c "
        "JOIN systems s ON s.id = c.system_id WHERE c.error IS NOT NULL ORDER BY s.label, c.key"
    ):
        yield key, ids.prompt_id(text), text, *rest


EXPORTS = {
    "clips": Export.of(
        "clip_id prompt_id system seed sample_rate channels seconds peak sha256 "
        "level_db silent nature text scene retired",
        _clips,
    ),
    "systems": Export.of("system system_id nature model checkpoint settings remedy_of", _systems),
    "failures": Export.of("clip_id prompt_id text system seed error", _failures),
}
