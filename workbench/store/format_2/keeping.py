"""What format 2 adds for where audio and features are kept."""

STATEMENTS: tuple[str, ...] = (
    """CREATE TABLE features (
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        data BLOB NOT NULL,
        UNIQUE (kind, key))""",
)
