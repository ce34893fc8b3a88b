"""For each event, clips of other captions that lack it: what its presence is when it is absent."""

from collections.abc import Iterable

from workbench.store.study import Study


def set_of_family(study: Study, family_id: int, rows: Iterable[tuple[int, str, int]]) -> None:
    """Make (system id, event phrase, clip id) rows the family's floors."""
    wanted = set(rows)
    sql = "SELECT system_id, event, clip_id FROM floors WHERE family_id = ?"
    if set(study.rows(sql, [family_id])) != wanted:
        with study.writing():
            study.run("DELETE FROM floors WHERE family_id = ?", [family_id])
            study.run_many(
                "INSERT INTO floors VALUES (?, ?, ?, ?)", [(family_id, *row) for row in wanted]
            )


def audio_of_family(study: Study, family_id: int) -> list[tuple[int, str]]:
    """(audio id, event phrase)."""
    return study.rows(
        "SELECT c.audio_id, event FROM floors JOIN clips c ON c.id = clip_id WHERE family_id = ?",
        [family_id],
    )


def positives(study: Study, family_id: int) -> dict[int, int]:
    """Each system's clip of the caption itself: of several seeds, the least."""
    rows = study.rows(
        """SELECT l.system_id, c.id, min(l.seed) FROM prompts t
        JOIN placements l ON l.prompt_id = t.id JOIN clips c ON c.id = l.clip_id
        WHERE t.family_id = ? AND t.kind = 'positive' AND NOT t.retired AND c.audio_id IS NOT NULL
        GROUP BY 1""",
        [family_id],
    )
    return {system_id: clip_id for system_id, clip_id, _ in rows}
