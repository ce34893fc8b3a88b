"""Captions and prompts, as exported."""

import json

from workbench import ids
from workbench.store import families
from workbench.store.exports.table import Export, Rows
from workbench.store.prompts import decode_truth
from workbench.store.study import Study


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


def _screenings(study: Study) -> Rows:
    for text, key, model, score, doubtful in study.stream(
        """SELECT p.text, f.key, s.model, s.score, s.doubtful FROM screenings s
        JOIN prompts p ON p.id = s.prompt_id JOIN families f ON f.id = p.family_id
        WHERE NOT p.retired ORDER BY f.key, p.id, s.model"""
    ):
        yield ids.prompt_id(text), key, text, model, score, bool(doubtful)


EXPORTS = {
    "captions": Export.of(
        "caption_id text source_ids recordings events set_aside cluster", _captions
    ),
    "prompts": Export.of(
        "prompt_id caption_id text kind type scope truth group position writer "
        "events variant mood family",
        _prompts,
    ),
    "screenings": Export.of("prompt_id caption_id text model score doubtful", _screenings),
}
