"""The exported tables. Their columns are a contract: add to them, and change none."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from workbench import ids
from workbench.store import families, systems
from workbench.store.audio import SILENCE_DB
from workbench.store.measures import PAIR_AUDIO
from workbench.store.prompts import decode_truth
from workbench.store.study import Study

Rows = Iterator[Sequence[Any]]


class Export(NamedTuple):
    columns: list[str]
    rows: Callable[[Study], Rows]


def _phrases(events: str | None) -> list[str]:
    return [event.phrase for event in families.decode_events(events)]


def _captions(study: Study) -> Rows:
    clusters = families.clusters(study)
    for family_id, key, text, sources, recordings, events, set_aside in study.stream(
        """SELECT id, key, text,
            (SELECT json_group_array(source_id) FROM sources WHERE family_id = f.id),
            (SELECT json_group_array(name) FROM recordings WHERE family_id = f.id),
            events, set_aside
        FROM families f WHERE kind = 'caption' ORDER BY key"""
    ):
        lists = sorted(json.loads(sources)), sorted(json.loads(recordings)), _phrases(events)
        yield key, text, *lists, set_aside, clusters[family_id]


def _prompts(study: Study) -> Rows:
    last_key, phrases = None, []
    for row in study.stream(
        """SELECT f.key, f.kind, f.text, f.mood, f.events,
            p.text, p.kind, p.type, p.scope, p.truth, p.variant, p.writer
        FROM families f CROSS JOIN prompts p ON p.family_id = f.id
        WHERE NOT p.retired ORDER BY f.key, p.id"""
    ):
        key, family, name, mood, events, text, kind, type_, scope, truth, variant, writer = row
        if key != last_key:
            last_key, phrases = key, _phrases(events)
        is_caption, is_group = family == "caption", family not in ("caption", "free")
        yield (
            ids.prompt_id(text),
            key if is_caption else None,
            text,
            kind,
            type_,
            scope,
            list(decode_truth(truth)),
            name if is_group else None,
            variant if is_group else None,
            writer,
            phrases,
            variant if kind == "negation" else None,
            mood,
            key,
        )


def _clips(study: Study) -> Rows:
    for key, text, *facts, level, nature, scene, retired in study.stream(
        """SELECT c.key, c.text, s.label, c.seed, a.rate, a.channels, 1.0 * a.frames / a.rate,
            a.peak, a.sha256, a.level_db, s.nature, c.scene,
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
        yield system.label, system.key, system.nature, *described


def _failures(study: Study) -> Rows:
    for key, text, *rest in study.stream(
        "SELECT c.key, c.text, s.label, c.seed, c.error FROM clips c "
        "JOIN systems s ON s.id = c.system_id WHERE c.error IS NOT NULL ORDER BY s.label, c.key"
    ):
        yield key, ids.prompt_id(text), text, *rest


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


def _answers_from(table: str) -> Callable[[Study], Rows]:
    return lambda study: study.stream(
        f"""SELECT c.name, i.key, a.rater, a.answer, a.seconds, a.source, a.answered_at, a.plays
        FROM {table} a JOIN items i ON i.id = a.item_id
        JOIN campaigns c ON c.id = i.campaign_id ORDER BY a.id"""
    )


def _items(study: Study) -> Rows:
    for name, key, kind, text, clip, question, stored in study.stream(
        """SELECT c.name, i.key, c.kind, p.text, k.key, i.question, i.facts
        FROM items i JOIN campaigns c ON c.id = i.campaign_id
        LEFT JOIN prompts p ON p.id = i.prompt_id LEFT JOIN clips k ON k.id = i.clip_id
        ORDER BY c.id, i.key"""
    ):
        facts = json.loads(stored)
        labels = (facts.get(fact) for fact in ("system", "type", "scope", "caption", "expected"))
        prompt_id = text and ids.prompt_id(text)
        yield (
            name,
            key,
            kind,
            prompt_id,
            text,
            clip,
            *labels,
            json.loads(question)["options"],
            facts["writer"],
        )


def _screenings(study: Study) -> Rows:
    for text, key, model, score, doubtful in study.stream(
        """SELECT p.text, f.key, s.model, s.score, s.doubtful FROM screenings s
        JOIN prompts p ON p.id = s.prompt_id JOIN families f ON f.id = p.family_id
        WHERE NOT p.retired ORDER BY f.key, p.id, s.model"""
    ):
        yield ids.prompt_id(text), key, text, model, score, bool(doubtful)


def _export(columns: str, rows: Callable[[Study], Rows]) -> Export:
    return Export(columns.split(), rows)


_ANSWER_COLUMNS = "campaign item rater answer seconds source answered_at plays"

EXPORTS = {
    "captions": _export(
        "caption_id text source_ids recordings events set_aside cluster", _captions
    ),
    "prompts": _export(
        "prompt_id caption_id text kind type scope truth group position writer "
        "events variant mood family",
        _prompts,
    ),
    "clips": _export(
        "clip_id prompt_id system seed sample_rate channels seconds peak sha256 "
        "level_db silent nature text scene retired",
        _clips,
    ),
    "systems": _export("system system_id nature model checkpoint settings", _systems),
    "failures": _export("clip_id prompt_id text system seed error", _failures),
    "measures": _export(
        "metric version model relation same_seed system clip_a clip_b subject value "
        "family kind type scope writer family_a",
        _measures,
    ),
    "items": _export(
        "campaign item kind prompt_id prompt clip_id system type scope caption expected options "
        "writer",
        _items,
    ),
    "answers": _export(_ANSWER_COLUMNS, _answers_from("standing_answers")),
    "answer-log": _export(_ANSWER_COLUMNS, _answers_from("answers")),
    "screenings": _export("prompt_id caption_id text model score doubtful", _screenings),
}
