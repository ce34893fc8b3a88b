"""Small studies, made by the real operations."""

import csv

import earmark

CAPTIONS = [
    "A siren wails while rain falls",
    "A dog barks and a bell rings",
    "A clock ticks",
    "Birds chirp",
    "Thunder rumbles",
    "An engine idles while a horn honks",
    "A whistle blows",
    "A cat meows",
]


def write_table(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([header, *rows])
    return path


def caption_file(folder, captions=CAPTIONS):
    rows = [(n, f"video{n:06}", 30, caption) for n, caption in enumerate(captions)]
    header = ["audiocap_id", "youtube_id", "start_time", "caption"]
    return write_table(folder / "captions.csv", header, rows)


def negated(folder, captions=CAPTIONS):
    folder.mkdir(exist_ok=True)
    path = folder / "study.earmark"
    earmark.import_captions(path, caption_file(folder, captions))
    earmark.negate(path)
    return path


def measured(folder):
    path = negated(folder)
    for system in ("control-deaf", "control-aware"):
        earmark.generate(path, system, seconds=1)
    earmark.measure(path)
    return path


def rows(path, table, **wanted):
    return [row for row in earmark.rows(path, table) if wanted.items() <= row.items()]
