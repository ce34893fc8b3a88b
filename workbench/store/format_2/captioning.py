"""What format 2 adds for re-captions and measures of texts."""

STATEMENTS: tuple[str, ...] = (
    # Without a text, the captioner failed on this clip and can be tried again.
    """CREATE TABLE recaptions (
        captioner TEXT NOT NULL,
        clip_id INTEGER NOT NULL REFERENCES clips ON DELETE CASCADE,
        audio_id INTEGER NOT NULL REFERENCES audio,
        text TEXT,
        error TEXT,
        imported INTEGER NOT NULL,
        PRIMARY KEY (captioner, clip_id)) WITHOUT ROWID""",
    "CREATE INDEX recaptions_by_clip ON recaptions (clip_id)",
    "CREATE INDEX recaptions_by_audio ON recaptions (audio_id, captioner)",
    # `texts` is the content id of the two texts, in order.
    """CREATE TABLE text_measures (
        metric_id INTEGER NOT NULL REFERENCES metrics,
        texts TEXT NOT NULL,
        value REAL NOT NULL,
        PRIMARY KEY (metric_id, texts)) WITHOUT ROWID""",
    # Without a report, the training is unfinished.
    """CREATE TABLE trainings (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        design TEXT NOT NULL,
        report TEXT)""",
)
