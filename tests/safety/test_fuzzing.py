"""Damaged copies of ordinary files are read or refused plainly, by every reader."""

import contextlib
import io
import json
import random

import numpy as np
import openpyxl
import pytest
import soundfile

from backend.audio.decode import decode_bytes
from tests.support.studies import CAPTIONS
from workbench.errors import EarmarkError
from workbench.prompts.analysis import analyse
from workbench.prompts.rules import write_family
from workbench.tables.answers import read_answers
from workbench.tables.captions import read_captions
from workbench.tables.manifest import read_manifest
from workbench.tables.prompts import read_prompts
from workbench.tables.recaptions import read_recaptions

ROUNDS = pytest.mark.parametrize("rounds", [150, pytest.param(6000, marks=pytest.mark.slow)])
TABLES = {
    read_captions: "id,youtube_id,start_time,caption|1,abc,30,A bell rings|2,-d0,0,Rain falls",
    read_prompts: "caption,prompt,type,scope,truth,group,position|Rain,No rain,syntactic,full,,,"
    "|,Calm music,,,,g,0|,Quiet music,,,,g,1",
    read_manifest: "file,system,prompt,seed|a.wav,mine,A bell rings,1|b.wav,original,Rain,",
    read_answers: "campaign,item,rater,answer,seconds,source,answered_at"
    "|c,i1,r1,yes,1.5,simulated,2030-01-01T00:00:00Z|c,i2,r2,3,,simulated,",
    lambda path: read_recaptions(path, None): "clip_id,recaption|0a1b,A bell rings|0a1c,Rain falls",
}
PIECES = [
    *(bytes([byte]) for byte in b'",;\t\n\r\0 []{}:\\=-\xff'),
    *(word.encode() for word in ("²", "٣", "\u2028", "\ufeff", "nan", "1e999", "null", "\\ud800")),
    b"9" * 5000,
    b"[" * 3000,
]
JOINTS = "and with as , . no not without followed by then of in the is are being 's - ( ) 2 é 雨"
WORDS = " ".join([*CAPTIONS, JOINTS]).split()


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 4, 12])):
        at, length = chance.randrange(len(data) + 1), chance.choice([0, 0, 1, 3, 20])
        start = chance.randrange(len(data) + 1)
        own = data[start : start + chance.randrange(40)]
        data[at : at + length] = chance.choice(
            [chance.choice(PIECES), chance.randbytes(length), own]
        )
    return bytes(data)


def spellings(table):
    header, *rows = (line.split(",") for line in table.split("|"))
    text, records = table.replace("|", "\n"), [dict(zip(header, row, strict=True)) for row in rows]
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in (header, *rows):
        book.active.append(row)
    book.save(stream)
    lines = "\n".join(map(json.dumps, records))
    texts = text, text, text.replace(",", "\t"), lines, json.dumps(records)
    return [*(each.encode() for each in texts), text.encode("utf-16"), stream.getvalue()]


@ROUNDS
@pytest.mark.parametrize(("read", "table"), TABLES.items(), ids=range(len(TABLES)))
def test_table_readers(tmp_path, read, table, rounds):
    path, chance, wholes, taken = tmp_path / "table", random.Random(0), spellings(table), 0
    for _ in range(rounds):
        path.write_bytes(damaged(chance.choice(wholes), chance))
        with contextlib.suppress(EarmarkError):
            repr(read(path)).encode()
            taken += 1
    assert 0 < taken < rounds


@ROUNDS
def test_the_audio_decoder(rounds):
    chance, wholes, taken = random.Random(0), [], 0
    for kind in ("WAV", "FLAC", "OGG", "MP3", "AIFF"):
        stream = io.BytesIO()
        soundfile.write(stream, np.sin(np.arange(400) / 5) / 2, 16000, format=kind)
        wholes.append(stream.getvalue())
    for _ in range(rounds):
        with contextlib.suppress(EarmarkError):
            sound = decode_bytes(damaged(chance.choice(wholes), chance), "clip")
            assert sound.frames and sound.rate > 0 and np.isfinite(sound.samples).all()
            taken += 1
    assert 0 < taken < rounds


@ROUNDS
def test_the_caption_parser(rounds):
    chance, written = random.Random(0), 0
    for _ in range(rounds * 2):
        words = " and ".join(chance.sample(CAPTIONS, chance.randint(1, 2))).split()
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(words) + 1)
            words[at : at + chance.randint(0, 2)] = chance.sample(WORDS, chance.randint(0, 2))
        analysis = analyse(" ".join(words))
        family = write_family(analysis, range(1))
        assert bool(family) == bool(analysis.events) != bool(analysis.set_aside), words
        assert all(len(prompt.truth) == len(analysis.events) for prompt in family), words
        written += bool(family)
    assert 0 < written < rounds * 2
