"""Notes and tags, as exported."""

from workbench.store.exports.table import Export, Rows
from workbench.store.notes import tags_in
from workbench.store.study import Study


def _notes(study: Study) -> Rows:
    for key, text, *rest in study.stream(
        """SELECT n.key, n.text, iif(coalesce(n.clip_b, n.file_b) IS NULL, 'clip', 'pair'),
            n.start_seconds, n.end_seconds, f.text,
            a.key, n.file_a, x.label, iif(a.seed < 0, NULL, a.seed), a.text,
            b.key, n.file_b, y.label, iif(b.seed < 0, NULL, b.seed), b.text,
            n.created_at, n.edited_at
        FROM notes n LEFT JOIN families f ON f.id = n.family_id
        LEFT JOIN clips a ON a.id = n.clip_a LEFT JOIN systems x ON x.id = a.system_id
        LEFT JOIN clips b ON b.id = n.clip_b LEFT JOIN systems y ON y.id = b.system_id
        ORDER BY n.id"""
    ):
        yield key, text, tags_in(text), *rest


EXPORTS = {
    "notes": Export.of(
        "note_id text tags subject start_seconds end_seconds family "
        "clip_a file_a system_a seed_a prompt_a clip_b file_b system_b seed_b prompt_b "
        "created_at edited_at",
        _notes,
    )
}
