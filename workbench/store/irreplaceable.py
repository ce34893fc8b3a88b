"""The work in a study that no command can do again: what people gave, and what was paid for."""

import hashlib

from workbench.store.study import Study

RATED_OR_NOTED_CLIPS = """SELECT clip_id FROM items WHERE clip_id IS NOT NULL
    UNION SELECT clip_id FROM noted_clips"""

# Tables that only grow are summed up. The others are small, and are read whole.
_WORK = (
    "SELECT count(*), max(id) FROM answers",
    "SELECT count(*), max(id) FROM items",
    "SELECT count(*), max(id) FROM families",
    "SELECT count(*) FROM dropped_audio",  # its measures can no longer be computed
    "SELECT count(*) FROM prompts WHERE retired",
    "SELECT count(*), max(id) FROM prompts WHERE writer != 'rules'",
    "SELECT id, text, mood, events, set_aside FROM families "
    "WHERE split_by = 'user' OR kind != 'caption'",
    "SELECT * FROM campaigns",
    "SELECT * FROM notes",
    "SELECT * FROM note_tags",
)


def signature(study: Study) -> str:
    """Changes whenever that work does."""
    digest = hashlib.sha256()
    with study.snapshot():
        for sql in _WORK:
            for row in (*study.rows(sql), None):
                digest.update(repr(row).encode())
    return digest.hexdigest()[:10]


def audio_ids(study: Study) -> list[int]:
    """Another device rounds differently, so what people heard could not be made again."""
    return study.column(
        f"SELECT DISTINCT audio_id FROM clips WHERE id IN ({RATED_OR_NOTED_CLIPS}) "
        "AND audio_id IS NOT NULL AND audio_id NOT IN dropped_audio"
    )
