"""The tables of a study, as migrations. A released migration is never edited: add the next."""

from workbench.store.format_2 import STATEMENTS as _FORMAT_2

APPLICATION_ID = int.from_bytes(b"EMRK")
PACK_APPLICATION_ID = int.from_bytes(b"EMPK")
FORMAT_VERSION = 2

_FORMAT_1 = (
    # `key` is a content id, so ordering by it is the one shuffle that every sample follows.
    """CREATE TABLE families (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        text TEXT NOT NULL,
        mood TEXT,
        events TEXT,
        event_count INTEGER,
        set_aside TEXT,
        split_by TEXT)""",
    "CREATE INDEX groups_by_name ON families (text) WHERE kind != 'caption'",
    """CREATE TABLE sources (
        family_id INTEGER NOT NULL REFERENCES families,
        source_id TEXT NOT NULL,
        UNIQUE (family_id, source_id))""",
    "CREATE INDEX sources_by_id ON sources (source_id)",
    """CREATE TABLE recordings (
        family_id INTEGER NOT NULL REFERENCES families,
        name TEXT NOT NULL,
        clip_id INTEGER REFERENCES clips,
        UNIQUE (family_id, name))""",
    "CREATE INDEX recordings_by_name ON recordings (name)",
    "CREATE INDEX recordings_by_clip ON recordings (clip_id) WHERE clip_id IS NOT NULL",
    """CREATE TABLE writings (
        family_id INTEGER NOT NULL REFERENCES families,
        writer TEXT NOT NULL,
        variants INTEGER NOT NULL,
        PRIMARY KEY (family_id, writer)) WITHOUT ROWID""",
    """CREATE TABLE prompts (
        id INTEGER PRIMARY KEY,
        family_id INTEGER NOT NULL REFERENCES families,
        text TEXT NOT NULL,
        kind TEXT NOT NULL,
        type TEXT,
        scope TEXT,
        truth TEXT NOT NULL,
        variant INTEGER NOT NULL,
        writer TEXT NOT NULL,
        retired INTEGER NOT NULL DEFAULT 0)""",
    "CREATE INDEX prompts_by_family ON prompts (family_id)",
    "CREATE INDEX retired_prompts ON prompts (retired) WHERE retired",
    """CREATE VIRTUAL TABLE prompt_search USING fts5 (
        text, content = 'prompts', content_rowid = 'id', detail = none, columnsize = 0)""",
    """CREATE TABLE screenings (
        prompt_id INTEGER NOT NULL REFERENCES prompts,
        model TEXT NOT NULL,
        score REAL NOT NULL,
        doubtful INTEGER NOT NULL,
        PRIMARY KEY (prompt_id, model)) WITHOUT ROWID""",
    """CREATE TABLE audio (
        id INTEGER PRIMARY KEY,
        sha256 TEXT NOT NULL,
        rate INTEGER NOT NULL,
        channels INTEGER NOT NULL,
        frames INTEGER NOT NULL,
        peak REAL NOT NULL,
        level_db REAL NOT NULL,
        scale REAL NOT NULL,
        UNIQUE (sha256, rate, channels))""",
    """CREATE TABLE audio_bytes (
        audio_id INTEGER PRIMARY KEY REFERENCES audio,
        data BLOB NOT NULL)""",
    """CREATE TABLE systems (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        label TEXT NOT NULL UNIQUE,
        nature TEXT NOT NULL,
        spec TEXT)""",
    """CREATE TABLE runs (
        id INTEGER PRIMARY KEY,
        system_id INTEGER NOT NULL REFERENCES systems,
        started_at TEXT NOT NULL,
        details TEXT NOT NULL)""",
    # A row without audio is planned; with an error too, it failed and can be tried again.
    """CREATE TABLE clips (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        system_id INTEGER NOT NULL REFERENCES systems,
        text TEXT NOT NULL,
        scene TEXT NOT NULL,
        seed INTEGER,
        audio_id INTEGER REFERENCES audio,
        known INTEGER NOT NULL DEFAULT 0,
        error TEXT,
        run_id INTEGER REFERENCES runs)""",
    "CREATE INDEX clips_by_system ON clips (system_id, audio_id)",
    """CREATE TABLE placements (
        prompt_id INTEGER NOT NULL REFERENCES prompts,
        system_id INTEGER NOT NULL REFERENCES systems,
        seed INTEGER NOT NULL,
        clip_id INTEGER NOT NULL REFERENCES clips,
        PRIMARY KEY (prompt_id, system_id, seed)) WITHOUT ROWID""",
    "CREATE INDEX placements_by_clip ON placements (clip_id)",
    """CREATE TABLE pairs (
        id INTEGER PRIMARY KEY,
        system_id INTEGER NOT NULL REFERENCES systems,
        family_id INTEGER NOT NULL REFERENCES families,
        relation TEXT NOT NULL,
        same_seed INTEGER,
        clip_a INTEGER NOT NULL REFERENCES clips,
        clip_b INTEGER NOT NULL REFERENCES clips,
        prompt_b INTEGER NOT NULL REFERENCES prompts,
        family_a INTEGER NOT NULL REFERENCES families)""",
    "CREATE INDEX pairs_by_family ON pairs (family_id, system_id)",
    "CREATE INDEX pairs_by_clip_a ON pairs (clip_a)",
    "CREATE INDEX pairs_by_clip_b ON pairs (clip_b)",
    "CREATE TABLE freshness (changes INTEGER NOT NULL, paired INTEGER NOT NULL)",
    "INSERT INTO freshness VALUES (0, 0)",
    """CREATE TABLE metrics (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        version INTEGER NOT NULL,
        model TEXT NOT NULL,
        UNIQUE (name, version, model))""",
    """CREATE TABLE measures (
        audio_a INTEGER NOT NULL REFERENCES audio,
        audio_b INTEGER NOT NULL REFERENCES audio,
        metric_id INTEGER NOT NULL REFERENCES metrics,
        value REAL,
        error TEXT,
        PRIMARY KEY (audio_a, audio_b, metric_id)) WITHOUT ROWID""",
    """CREATE TABLE campaigns (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        raters_per_item INTEGER NOT NULL,
        design TEXT NOT NULL,
        created_at TEXT NOT NULL)""",
    # `question` is all that a rater may see; `facts` is the key and what results group by.
    """CREATE TABLE items (
        id INTEGER PRIMARY KEY,
        campaign_id INTEGER NOT NULL REFERENCES campaigns,
        key TEXT NOT NULL,
        prompt_id INTEGER REFERENCES prompts,
        clip_id INTEGER REFERENCES clips,
        question TEXT NOT NULL,
        facts TEXT NOT NULL,
        UNIQUE (campaign_id, key))""",
    "CREATE INDEX items_by_prompt ON items (prompt_id)",
    "CREATE INDEX items_by_clip ON items (clip_id)",
    # A null answer takes back the rater's earlier answer to that item.
    """CREATE TABLE answers (
        id INTEGER PRIMARY KEY,
        item_id INTEGER NOT NULL REFERENCES items,
        rater TEXT NOT NULL,
        answer TEXT,
        seconds REAL,
        plays INTEGER NOT NULL,
        source TEXT NOT NULL CHECK (source IN ('person', 'model', 'simulated')),
        answered_at TEXT NOT NULL)""",
    "CREATE INDEX answers_by_item ON answers (item_id, rater, source)",
    """CREATE TRIGGER answers_never_change BEFORE UPDATE ON answers
        BEGIN SELECT RAISE(ABORT, 'answers are append-only'); END""",
    """CREATE TRIGGER answers_stay BEFORE DELETE ON answers
        BEGIN SELECT RAISE(ABORT, 'answers are append-only'); END""",
    """CREATE VIEW standing_answers AS SELECT * FROM answers a
        WHERE answer IS NOT NULL AND id = (
            SELECT max(id) FROM answers
            WHERE item_id = a.item_id AND rater = a.rater AND source = a.source)""",
    """CREATE TABLE leases (
        work TEXT PRIMARY KEY,
        host TEXT NOT NULL,
        pid INTEGER NOT NULL,
        process_start REAL NOT NULL,
        renewed_at REAL NOT NULL)""",
)

# What takes a study to each format from the one before.
FORMATS = {1: (*_FORMAT_1, f"PRAGMA application_id = {APPLICATION_ID}"), 2: _FORMAT_2}
