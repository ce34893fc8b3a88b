"""What format 2 adds for campaigns, packs and raters."""

STATEMENTS: tuple[str, ...] = (
    # The secret salts the ids in packs. It never leaves the study.
    "ALTER TABLE campaigns ADD COLUMN secret TEXT NOT NULL DEFAULT ''",
    "UPDATE campaigns SET secret = lower(hex(randomblob(16)))",
    "ALTER TABLE items ADD COLUMN role TEXT NOT NULL DEFAULT 'scored'",
    "ALTER TABLE items ADD COLUMN other_clip_id INTEGER REFERENCES clips",
    # An item keeps the audio that it was drawn with, even if its clip is imported again.
    "ALTER TABLE items ADD COLUMN audio_id INTEGER REFERENCES audio",
    "ALTER TABLE items ADD COLUMN other_audio_id INTEGER REFERENCES audio",
    "UPDATE items SET audio_id = (SELECT audio_id FROM clips WHERE id = items.clip_id)",
    "CREATE INDEX items_by_other_clip ON items (other_clip_id) WHERE other_clip_id IS NOT NULL",
    "ALTER TABLE answers ADD COLUMN details TEXT",
    # The latest row stands. `clock` (microseconds) and `stamp` (a hash of the row) travel with
    # it, so that the order in which packs are merged decides nothing.
    "ALTER TABLE answers ADD COLUMN clock INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE answers ADD COLUMN stamp TEXT NOT NULL DEFAULT ''",
    "DROP TRIGGER answers_never_change",
    """UPDATE answers SET clock = timed.clock FROM (
        SELECT id, row_number() OVER own + 1000 * coalesce(max(
            CAST(round((julianday(answered_at) - 2440587.5) * 86400000) AS INTEGER)) OVER own, 0)
            AS clock
        FROM answers WINDOW own AS (PARTITION BY item_id, rater, source ORDER BY id)) timed
        WHERE timed.id = answers.id""",
    """CREATE TRIGGER answers_never_change BEFORE UPDATE ON answers
        BEGIN SELECT RAISE(ABORT, 'answers are append-only'); END""",
    "DROP INDEX answers_by_item",
    "CREATE UNIQUE INDEX answers_by_item ON answers (item_id, rater, source, clock, stamp)",
    "DROP VIEW standing_answers",
    """CREATE VIEW standing_answers AS SELECT * FROM answers a
        WHERE answer IS NOT NULL AND id = (
            SELECT id FROM answers
            WHERE item_id = a.item_id AND rater = a.rater AND source = a.source
            ORDER BY clock DESC, stamp DESC LIMIT 1)""",
    # `seat` says which share of the items is this rater's.
    """CREATE TABLE raters (
        campaign_id INTEGER NOT NULL REFERENCES campaigns,
        rater TEXT NOT NULL,
        source TEXT NOT NULL,
        seat INTEGER,
        packed_at TEXT,
        consented_at TEXT,
        sound_checked_at TEXT,
        PRIMARY KEY (campaign_id, rater, source))""",
    "CREATE TABLE withdrawals (salt BLOB NOT NULL, digest BLOB NOT NULL PRIMARY KEY)",
    # An adjudicator's word on a disputed item. The latest stands, and a null takes it back.
    """CREATE TABLE rulings (
        id INTEGER PRIMARY KEY,
        item_id INTEGER NOT NULL REFERENCES items,
        source TEXT NOT NULL,
        answer TEXT,
        details TEXT,
        ruled_at TEXT NOT NULL)""",
    "CREATE TABLE rating_choices (keep_out INTEGER NOT NULL)",
    "INSERT INTO rating_choices VALUES (0)",
    "CREATE TABLE kept_out (prompt_id INTEGER PRIMARY KEY REFERENCES prompts)",
)
