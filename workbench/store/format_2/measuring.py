"""What format 2 adds for measures of one clip and of sets of clips."""

STATEMENTS: tuple[str, ...] = (
    # Finding that a metric has no value would otherwise read every measure.
    "ALTER TABLE metrics ADD COLUMN valued INTEGER NOT NULL DEFAULT 0",
    "UPDATE metrics SET valued = id IN (SELECT metric_id FROM measures WHERE value IS NOT NULL)",
    # With neither value nor error the measure is undefined, as the pitch of noise is.
    """CREATE TABLE clip_measures (
        audio_id INTEGER NOT NULL REFERENCES audio,
        metric_id INTEGER NOT NULL REFERENCES metrics,
        subject TEXT NOT NULL,
        value REAL,
        error TEXT,
        PRIMARY KEY (audio_id, metric_id, subject)) WITHOUT ROWID""",
    # Clips of other captions, which lack this family's event.
    """CREATE TABLE floors (
        family_id INTEGER NOT NULL REFERENCES families,
        system_id INTEGER NOT NULL REFERENCES systems,
        event TEXT NOT NULL,
        clip_id INTEGER NOT NULL REFERENCES clips,
        PRIMARY KEY (family_id, system_id, event, clip_id)) WITHOUT ROWID""",
    "CREATE INDEX floors_by_clip ON floors (clip_id)",
    # `inputs` is a digest of the audio in both sets, which were current at `changes`.
    """CREATE TABLE set_measures (
        metric_id INTEGER NOT NULL REFERENCES metrics,
        system_id INTEGER NOT NULL REFERENCES systems ON DELETE CASCADE,
        relation TEXT NOT NULL,
        inputs TEXT NOT NULL,
        reference_clips INTEGER NOT NULL,
        clips INTEGER NOT NULL,
        dimensions INTEGER NOT NULL,
        value REAL,
        matched_clips INTEGER NOT NULL,
        matched REAL,
        floor REAL,
        changes INTEGER NOT NULL,
        PRIMARY KEY (metric_id, system_id, relation)) WITHOUT ROWID""",
)
