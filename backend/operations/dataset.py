"""The prompt set and its training pairs, as a folder that Hugging Face `datasets` loads."""

import json
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from backend.operations.files import make_folder, replacing
from backend.operations.job import Job, Outcome, Progress, counted
from backend.operations.publishing import listed, publishing
from backend.version import VERSION
from workbench.errors import EarmarkError
from workbench.store.study import Study
from workbench.tables.writer import write_jsonl
from workbench.texts import prompt_set
from workbench.texts.pairs import TEST, TRAIN, TrainingPair, training_pairs

_CARD = "README.md"
_TYPES = {"hard": "bool", "position": "int64", "variant": "int64"}
_LISTS = ("truth", "events")
_AT_ONCE = 5000

_ABOUT = """
# {name}

Negated and perturbed prompts for text-to-audio models, exported by Earmark {version}.

```python
from datasets import load_dataset

prompts = load_dataset("PATH_TO_THIS_FOLDER", "prompts")
```

| Configuration | Train | Test |
|---|---|---|
{sizes}

`prompts` has one row for each prompt in each family; `truth` has one entry for each of `events`.
`pairs` holds paraphrases and contradictions. A cluster (a perturbation group, or the captions that
share a recording) is wholly in one split, and no text is in both. To keep it so, {dropped} left
out. Labels come from the writer named in each row, not from raters. The captions stay under the
terms of their source.
"""


def _write(
    folder: Path, name: str, columns: list[str], rows: Iterable[tuple[Any, ...]]
) -> Generator[Progress, None, Counter[str]]:
    """Each row begins with its split. `datasets` refuses an empty split, so none is written."""
    sizes: Counter[str] = Counter()
    make_folder(folder / name)
    with ExitStack() as stack:
        streams = {}
        for done, (split, *row) in enumerate(rows):
            if done % _AT_ONCE == 0:
                yield Progress(f"Writing the {name}", done, None, "rows")
            if split not in streams:
                streams[split] = stack.enter_context(replacing(folder / name / f"{split}.jsonl"))
            sizes[split] += write_jsonl(streams[split], columns, [row])
    return sizes


def _header(written: dict[str, tuple[list[str], Counter[str]]]) -> Iterator[str]:
    """Types are declared, since a column that begins with nulls cannot be guessed."""
    yield "configs:"
    for name, (_, sizes) in written.items():
        files = [{"split": s, "path": f"{name}/{s}.jsonl"} for s in (TRAIN, TEST) if sizes[s]]
        config = {"config_name": name, "data_files": files, "default": name == "prompts"}
        yield f"- {json.dumps(config)}"
    yield "dataset_info:"
    for name, (columns, _) in written.items():
        features = [
            {"name": c, "sequence" if c in _LISTS else "dtype": _TYPES.get(c, "string")}
            for c in columns
        ]
        yield f"- {json.dumps({'config_name': name, 'features': features})}"


def export_dataset(path: Path, folder: Path) -> Job:
    if (folder / _CARD).exists() and _CARD not in listed(folder):
        raise EarmarkError(
            f"{folder} has a {_CARD} that Earmark did not write. Choose a new folder."
        )
    yield Progress("Splitting by cluster")
    with Study(path) as study, study.snapshot():
        split = prompt_set.Split(study)
        if not split.total:
            raise EarmarkError("This study has no prompts. Negate its captions, or add groups.")
        written = {}
        with publishing(folder) as draft:
            for name, columns, rows in (
                ("prompts", prompt_set.COLUMNS, split.rows()),
                ("pairs", list(TrainingPair._fields[1:]), training_pairs(study)),
            ):
                if sizes := (yield from _write(draft, name, columns, rows)):
                    written[name] = columns, sizes
            dropped = split.total - written["prompts"][1].total()
            sized = [f"| `{n}` | {s[TRAIN]:,} | {s[TEST]:,} |" for n, (_, s) in written.items()]
            about = _ABOUT.format(
                name="".join(c if c.isalnum() else " " for c in path.stem),
                version=VERSION,
                sizes="\n".join(sized),
                dropped=counted(dropped, "prompt was", "prompts were"),
            )
            with replacing(draft / _CARD) as stream:
                stream.write("\n".join(["---", *_header(written), "---", about]))
    told = [f"{s[TRAIN]:,} train and {s[TEST]:,} test {name}" for name, (_, s) in written.items()]
    notices = [f"Prompts left out because the other split has their text: {dropped:,}."] * bool(
        dropped
    )
    if not all(sizes[TRAIN] and sizes[TEST] for _, sizes in written.values()):
        notices.append("There are too few clusters to fill every split. Add more captions.")
    return Outcome(f"Wrote {', and '.join(told)} to {folder}.", notices)
