"""What format 2 adds for notes and tags."""

STATEMENTS: tuple[str, ...] = (
    # A side is a clip or a file on disk, and B is there for a pair. `key` names the subject.
    """CREATE TABLE notes (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        family_id INTEGER REFERENCES families,
        clip_a INTEGER REFERENCES clips,
        file_a TEXT,
        clip_b INTEGER REFERENCES clips,
        file_b TEXT,
        start_seconds REAL,
        end_seconds REAL,
        text TEXT NOT NULL,
        folded TEXT NOT NULL,
        created_at TEXT NOT NULL,
        edited_at TEXT NOT NULL)""",
    "CREATE INDEX notes_by_clip_a ON notes (clip_a)",
    "CREATE INDEX notes_by_clip_b ON notes (clip_b)",
    "CREATE INDEX notes_by_file ON notes (file_a) WHERE file_a IS NOT NULL",
    """CREATE TABLE note_tags (
        note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
        tag TEXT NOT NULL,
        PRIMARY KEY (note_id, tag)) WITHOUT ROWID""",
    """CREATE VIEW noted_clips (clip_id) AS
        SELECT clip_a FROM notes WHERE clip_a IS NOT NULL
        UNION SELECT clip_b FROM notes WHERE clip_b IS NOT NULL""",
)
