import itertools
import json
import os
import subprocess
import sys

import pytest

import earmark
from tests.support import studies
from workbench.texts.wording import plain

SOUNDS = ["a dog barks", "a bell rings", "rain falls", "a horn honks", "a cat meows", "wind blows"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Captions come two to a recording, and share many wordings across recordings."""
    place = tmp_path_factory.mktemp("dataset")
    texts = [*SOUNDS, *(f"{a} and {b}" for a, b in itertools.permutations(SOUNDS, 2))]
    lines = [(f"video{n // 2:06}", text.capitalize()) for n, text in enumerate(texts)]
    study = place / "s.earmark"
    earmark.import_captions(
        study, studies.write_table(place / "c.csv", ["youtube_id", "caption"], lines)
    )
    earmark.negate(study)
    earmark.perturb(study)
    earmark.dataset(study, place / "set")
    return place / "set"


def read(folder, name, split):
    lines = (folder / name / f"{split}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def test_no_cluster_and_no_text_is_on_both_sides(folder):
    clusters, texts = [], []
    for split in ("train", "test"):
        prompts, pairs = read(folder, "prompts", split), read(folder, "pairs", split)
        assert prompts and pairs
        clusters.append({row["cluster"] for row in prompts + pairs})
        texts.append(
            {plain(row[k]) for row in prompts + pairs for k in row if k.startswith("text")}
        )
    assert not set.intersection(*clusters) and not set.intersection(*texts)


def test_what_is_left_out_is_counted(folder):
    every = studies.rows(folder.parent / "s.earmark", "prompts")
    kept = read(folder, "prompts", "train") + read(folder, "prompts", "test")
    assert f"{len(every) - len(kept)} prompts were left" in (folder / "README.md").read_text(
        "utf-8"
    )
    assert {plain(row["text"]) for row in kept} == {plain(row["text"]) for row in every}


def test_another_readme_is_not_replaced(folder, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(earmark.EarmarkError, match="new folder"):
        earmark.dataset(folder.parent / "s.earmark", tmp_path)
    assert (tmp_path / "README.md").read_text() == "mine"
    earmark.dataset(folder.parent / "s.earmark", folder)


@pytest.mark.slow
def test_hugging_face_datasets_loads_it(folder, tmp_path):
    script = """if True:
        import datasets, json, sys
        sets = {"prompts": datasets.load_dataset(sys.argv[1])}
        sets["pairs"] = datasets.load_dataset(sys.argv[1], "pairs")
        print(json.dumps({n: {s: d[s].to_list() for s in d} for n, d in sets.items()}))"""
    offline = {**os.environ, "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    loaded = json.loads(
        subprocess.check_output([sys.executable, "-c", script, folder], env=offline)
    )
    assert loaded == {
        name: {split: read(folder, name, split) for split in ("train", "test")}
        for name in ("prompts", "pairs")
    }
