"""What format 2 adds for keeping and searching a large study."""

from workbench.store import wordindex

STATEMENTS: tuple[str, ...] = (
    # With a volume, `data` is only the digest under which that volume holds the bytes.
    """CREATE TABLE features (
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        volume INTEGER,
        data BLOB NOT NULL,
        UNIQUE (kind, key))""",
    "CREATE INDEX spilled_features ON features (volume) WHERE volume IS NOT NULL",
    # Each audio row is in one of audio_bytes, spilled_audio and dropped_audio.
    """CREATE TABLE spilled_audio (
        audio_id INTEGER PRIMARY KEY REFERENCES audio,
        volume INTEGER NOT NULL,
        digest BLOB NOT NULL)""",
    "CREATE INDEX spilled_audio_by_volume ON spilled_audio (volume)",
    "CREATE TABLE dropped_audio (audio_id INTEGER PRIMARY KEY REFERENCES audio)",
    "DROP TABLE prompt_search",
    wordindex.CREATE,
    *wordindex.FILL,
    "CREATE INDEX set_aside_families ON families (key) WHERE set_aside IS NOT NULL",
    "CREATE INDEX families_split_by_user ON families (id) WHERE split_by = 'user'",
    "CREATE INDEX prompts_by_user ON prompts (family_id) WHERE writer = 'user'",
)
