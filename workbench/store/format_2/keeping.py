"""What format 2 adds for where audio and features are kept."""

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
)
