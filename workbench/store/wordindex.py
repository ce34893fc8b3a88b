"""Format 2's full-text index of families, kept whole for the earlier releases that search by it.

Searches here do not: SQLite finds no word that follows an emoji or a sign newer than Unicode 6.1.

A row id's low 28 bits are the family's id, so a hit needs no look-up. The bits above are 0 for a
caption, and for prompts that were added together, the first one's id.

An entry for each prompt would make a common word cost a million rows. Format 2's migration runs
these statements, so another index needs new ones and a migration of its own.
"""

# By default a letter with two accents, as in Vietnamese, would keep them.
CREATE = """CREATE VIRTUAL TABLE family_words USING fts5 (
    text, content = '', detail = none, tokenize = 'unicode61 remove_diacritics 2')"""
ADD_CAPTIONS = (
    "INSERT INTO family_words (rowid, text) "
    "SELECT id, text FROM families WHERE kind = 'caption' AND id > {after} ORDER BY id"
)
ADD_PROMPTS = (
    "INSERT INTO family_words (rowid, text) "
    "SELECT (min(id) << 28) + family_id, group_concat(text, ' ') "
    "FROM prompts NOT INDEXED WHERE id > {after} GROUP BY family_id ORDER BY 1"
)
FILL = (ADD_CAPTIONS.format(after=0), ADD_PROMPTS.format(after=0).replace(" NOT INDEXED", ""))
_HITS = "SELECT rowid & 0xFFFFFFF FROM family_words WHERE family_words MATCH :words"
OF_CAPTIONS, OF_PROMPTS = f"{_HITS} AND rowid <= 0xFFFFFFF", f"{_HITS} AND rowid > 0xFFFFFFF"
