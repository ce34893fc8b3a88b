"""What format 2 adds for clips and paid requests."""

# Picks out the clips of remedied systems, whose scene is the request that is sent.
IS_REMEDIED = """scene GLOB '{"negative":*'"""

STATEMENTS: tuple[str, ...] = (
    # The key of the system that this one wraps in the remedy.
    "ALTER TABLE systems ADD COLUMN remedy_of TEXT",
    f"""CREATE INDEX clips_by_request ON clips (scene, seed, system_id, audio_id)
        WHERE {IS_REMEDIED}""",
    # Clips that someone waits to hear. By key, since a planned clip may be deleted meanwhile.
    """CREATE TABLE wishes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        clip_key TEXT NOT NULL UNIQUE)""",
    # A row is written before its request is sent, and outlives a discarded plan.
    """CREATE TABLE paid_requests (
        clip_key TEXT PRIMARY KEY,
        sent_at TEXT NOT NULL) WITHOUT ROWID""",
)
