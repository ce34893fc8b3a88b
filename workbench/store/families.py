"""Families: captions with their sources, recordings and events, and perturbation groups."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from workbench import ids
from workbench.prompts.model import Event
from workbench.store import freshness, textindex, wordindex
from workbench.store.study import Study

CAPTION = "caption"

_COLUMNS = "id, key, kind, text, mood, events, set_aside, split_by"
_HAS_PROMPTS = "EXISTS (SELECT 1 FROM prompts WHERE family_id = families.id AND NOT retired)"
_IN_SAMPLES = f"""{_HAS_PROMPTS} AND (:only IS NULL OR :only IN (key,
        CASE kind WHEN 'caption' THEN 'captions' WHEN 'free' THEN '' ELSE 'groups' END))
    AND (:only IS key OR kind != 'free' OR NOT EXISTS (
        SELECT 1 FROM prompts WHERE family_id = families.id AND writer = 'scratch'))"""


class Family(NamedTuple):
    id: int
    key: str
    kind: str  # caption, mls, is, sr or free
    text: str  # the caption, or the group's name
    mood: str | None
    events: tuple[Event, ...]
    set_aside: str | None
    split_by: str | None  # rules, user or import; None until the caption is analysed

    @property
    def taken_out(self) -> bool:
        """Set aside by the user, so that no writer may analyse it again."""
        return bool(self.set_aside and self.split_by == "user")

    @property
    def phrases(self) -> tuple[str, ...]:
        return tuple(event.phrase for event in self.events)


def decode_events(stored: str | None) -> tuple[Event, ...]:
    return tuple(
        Event(phrase, tuple((start, end) for start, end in spans))
        for phrase, spans in json.loads(stored or "[]")
    )


def _family(row: Sequence[Any]) -> Family:
    return Family(row[0], row[1], row[2], row[3], row[4], decode_events(row[5]), row[6], row[7])


def add_captions(study: Study, rows: Sequence[tuple[str, Sequence[str], Sequence[str]]]) -> int:
    """Store (text, source ids, recordings) rows, and return how many captions were new."""
    keyed = [(ids.caption_id(text), text, sources, names) for text, sources, names in rows]
    with study.writing():
        last = textindex.last_id(study, textindex.FAMILIES)
        added = study.run_many(
            "INSERT OR IGNORE INTO families (key, kind, text) VALUES (?, 'caption', ?)",
            [(key, text) for key, text, _, _ in keyed],
        )
        study.run(wordindex.ADD_CAPTIONS.format(after="?"), [last])
        textindex.add_filled(study, textindex.FAMILIES, last)
        study.run_many(
            "INSERT OR IGNORE INTO sources SELECT id, ? FROM families WHERE key = ?",
            [(source, key) for key, _, sources, _ in keyed for source in sources],
        )
        linked = study.run_many(
            "INSERT OR IGNORE INTO recordings SELECT id, ?, NULL FROM families WHERE key = ?",
            [(name, key) for key, _, _, names in keyed for name in names],
        )
        if linked > 0 and study.value("SELECT 1 FROM pairs LIMIT 1"):  # clusters may have joined
            freshness.note_change(study)
    return added


def add_group(study: Study, key: str, kind: str) -> int:
    sql = "INSERT INTO families (key, kind, text) VALUES (?, ?, '') RETURNING id"
    return int(study.value(sql, [key, kind]))


def group_name_is_taken(study: Study, name: str) -> bool:
    sql = f"SELECT 1 FROM families WHERE kind != 'caption' AND text = ? AND {_HAS_PROMPTS}"
    return bool(study.value(sql, [name]))


def name_group(study: Study, family_id: int, name: str, mood: str | None) -> None:
    if study.value("SELECT 1 FROM pairs WHERE family_id = ? LIMIT 1", [family_id]):
        freshness.note_change(study)
    study.run("UPDATE families SET text = ?, mood = ? WHERE id = ?", [name, mood, family_id])


def get(study: Study, family_id: int) -> Family:
    return get_many(study, [family_id])[0]


def get_many(study: Study, family_ids: Sequence[int]) -> list[Family]:
    rows = study.rows(
        f"SELECT {_COLUMNS} FROM families WHERE id IN (SELECT value FROM json_each(?))",
        [json.dumps(list(family_ids))],
    )
    by_id = {row[0]: _family(row) for row in rows}
    return [by_id[family_id] for family_id in family_ids]


def find(study: Study, key: str) -> Family | None:
    rows = study.rows(f"SELECT {_COLUMNS} FROM families WHERE key = ?", [key])
    return _family(rows[0]) if rows else None


def caption_called(study: Study, name: str) -> str | None:
    """The one caption that has `name` as its id, or as the id it had in its source file."""
    texts = study.column("SELECT text FROM families WHERE key = ? AND kind = 'caption'", [name])
    texts = texts or study.column(
        "SELECT text FROM families JOIN sources ON family_id = id WHERE source_id = ?", [name]
    )
    return texts[0] if len(texts) == 1 else None


def shuffled_captions(study: Study) -> list[int]:
    return study.column("SELECT id FROM families WHERE kind = 'caption' ORDER BY key")


def sample(study: Study, limit: int | None, only: str | None = None) -> list[int]:
    """The first `limit` families that have prompts, in the shuffled order.

    `only` is "captions", "groups" or one family's key. Prompts typed in Listen join no sample.
    """
    return study.column(
        f"SELECT id FROM families WHERE {_IN_SAMPLES} ORDER BY key LIMIT :limit",
        {"only": only, "limit": -1 if limit is None else limit},
    )


def planned_for(study: Study, system_id: int, only: str | None, most: int) -> list[int]:
    """Up to `most` of the families that `sample` may take and that a system has clips of."""
    return study.column(
        f"""SELECT id FROM (
            SELECT DISTINCT p.family_id FROM clips c CROSS JOIN placements l ON l.clip_id = c.id
            CROSS JOIN prompts p ON p.id = l.prompt_id WHERE c.system_id = :system)
        CROSS JOIN families ON id = family_id WHERE {_IN_SAMPLES} LIMIT :most""",
        {"system": system_id, "only": only, "most": most},
    )


def set_events(study: Study, rows: Iterable[tuple[int, Sequence[Event], str | None, str]]) -> None:
    """Store (family id, events, reason for setting aside, who split it) rows."""
    study.run_many(
        "UPDATE families SET events = ?, event_count = ?, set_aside = ?, split_by = ? WHERE id = ?",
        [
            (json.dumps(events), len(events), set_aside, split_by, family_id)
            for family_id, events, set_aside, split_by in rows
        ],
    )


def recording_names(study: Study) -> list[str]:
    return study.column("SELECT DISTINCT name FROM recordings ORDER BY name")


def of_recording(study: Study, name: str) -> list[tuple[int, str]]:
    return study.rows(
        "SELECT f.id, f.text FROM recordings r JOIN families f ON f.id = r.family_id "
        "WHERE r.name = ?",
        [name],
    )


def clusters(study: Study) -> dict[int, str]:
    """Each family's cluster, named by the least key among captions linked by recordings."""
    keys: dict[int, str] = dict(study.stream("SELECT id, key FROM families"))
    parent = {family_id: family_id for family_id in keys}

    def root(family_id: int) -> int:
        while parent[family_id] != family_id:
            parent[family_id] = parent[parent[family_id]]
            family_id = parent[family_id]
        return family_id

    first_of: dict[str, int] = {}
    for family_id, name in study.stream("SELECT family_id, name FROM recordings"):
        if family_id in keys:  # not if an import added it between the two queries
            roots = root(family_id), root(first_of.setdefault(name, family_id))
            least, other = sorted(roots, key=keys.__getitem__)
            parent[other] = least
    return {family_id: keys[root(family_id)] for family_id in keys}
