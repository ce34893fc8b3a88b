"""The full-text index. It narrows a search to families, whose few prompts are then read.

A caption is under minus its family's id, and prompts added together under the first one's id.
An entry for each prompt would make a common word cost a million rows. Format 2's migration runs
these statements, so another index needs new ones and a migration of its own.
"""

# By default a letter with two accents, as in Vietnamese, would keep them.
CREATE = """CREATE VIRTUAL TABLE family_words USING fts5 (
    text, content = '', detail = none, tokenize = 'unicode61 remove_diacritics 2')"""
ADD_CAPTIONS = (
    "INSERT INTO family_words (rowid, text) "
    "SELECT -id, text FROM families WHERE kind = 'caption' AND id > {after} ORDER BY id DESC"
)
ADD_PROMPTS = (
    "INSERT INTO family_words (rowid, text) SELECT min(id), group_concat(text, ' ') "
    "FROM prompts NOT INDEXED WHERE id > {after} GROUP BY family_id ORDER BY 1"
)
FILL = (ADD_CAPTIONS.format(after=0), ADD_PROMPTS.format(after=0).replace(" NOT INDEXED", ""))
HITS = "SELECT 1 FROM family_words WHERE family_words MATCH :words"
FAMILIES = """SELECT iif(w.rowid < 0, -w.rowid, (SELECT family_id FROM prompts WHERE id = w.rowid))
    FROM family_words w WHERE family_words MATCH :words"""
