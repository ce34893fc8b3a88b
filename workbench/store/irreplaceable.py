"""The work in a study that no command can do again: what people gave, and what was paid for."""

import hashlib

from workbench.store.study import Study

# Another device rounds differently, so what people heard could not be made again.
AUDIO = """SELECT audio_id FROM (
    SELECT audio_id FROM items UNION SELECT other_audio_id FROM items
    UNION SELECT audio_id FROM clips WHERE id IN (
        SELECT clip_id FROM items UNION SELECT other_clip_id FROM items
        UNION SELECT clip_id FROM noted_clips)
    UNION SELECT audio_id FROM clips WHERE key IN (SELECT clip_key FROM paid_requests))
    WHERE audio_id IS NOT NULL"""

# Tables that only grow are summed up. The others are small, and are read whole.
_SMALL = ("campaigns", "raters", "withdrawals", "rulings", "rating_choices", "notes", "note_tags")
_WORK = (
    "SELECT count(*), max(id) FROM answers",
    "SELECT count(*), max(id) FROM items",
    "SELECT count(*), max(id) FROM families",
    "SELECT count(*) FROM dropped_audio",  # its measures can no longer be computed
    "SELECT count(*) FROM prompts WHERE retired",
    "SELECT count(*), max(id) FROM prompts WHERE writer != 'rules'",
    "SELECT id, text, mood, events, set_aside FROM families "
    "WHERE split_by = 'user' OR kind != 'caption'",
    "SELECT count(*), count(audio_id) FROM paid_requests LEFT JOIN clips ON key = clip_key",
    "SELECT count(*), total(length(text)) FROM recaptions WHERE imported",
    *(f"SELECT * FROM {table}" for table in _SMALL),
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
    return study.column(f"{AUDIO} AND audio_id NOT IN dropped_audio")
