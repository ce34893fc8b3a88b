"""Tiny random models prove the wiring. The slow tier runs real weights."""

import shutil

import pytest

from backend.models import catalogue, text_models
from backend.models.protocol import Message
from backend.operations.corrections import correct_prompt
from backend.operations.job import finish
from backend.operations.machine import install_model
from backend.operations.model_writer import negate_with_model
from backend.operations.negate import negate
from backend.operations.screen import screen
from tests.support import tiny_text_models
from ui.cli.main import main
from workbench.campaigns import validity
from workbench.campaigns.design import Design
from workbench.errors import EarmarkError
from workbench.prompts import llm_screen
from workbench.prompts.analysis import analyse
from workbench.prompts.llm_screen import Chances
from workbench.prompts.model import Prompt
from workbench.store import prompts, screenings
from workbench.store.study import Study

ONE, TWO = "A goat bleats", "A goat bleats and a bell rings"


@pytest.fixture(scope="module")
def chat(tmp_path_factory):
    return tiny_text_models.chat(tmp_path_factory.mktemp("tiny chat"))


@pytest.fixture(scope="module")
def nli(tmp_path_factory):
    return tiny_text_models.entailment(tmp_path_factory.mktemp("nli"))


def local_chat(folder):
    from backend.models.adapters.chat_local import LocalChat

    return LocalChat({"folder": folder})


def entailment(folder):
    from backend.models.adapters.entailment import Entailment

    return Entailment({"folder": folder})


def test_text_models_are_listed_apart_from_the_generators(capsys):
    names = {model.name for model in text_models.listed()}
    assert names.isdisjoint(entry.name for entry in catalogue.generators())
    assert main(["models"]) == 0
    assert names <= set(capsys.readouterr().out.split())
    assert text_models.find("qwen/QWEN3-8b", "writer").identity() == "Qwen/Qwen3-8B"


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["negate", "--writer", "Qwen3-8B"], "Run: earmark models install qwen3-8b"),
        (["negate", "--writer", "some/model"], "not a folder here. Run: earmark models install so"),
        (["negate", "--writer", "bart-large-mnli"], "no writer called"),
        (["negate", "--writer", ""], "no writer called"),
        (["screen"], "Run: earmark models install bart-large-mnli"),
        (["screen", "--model", "musicgen"], "no screen called"),
    ],
)
def test_a_model_that_is_not_there_is_refused_with_the_remedy(make_study, capsys, words, told):
    assert main([*words, str(make_study(ONE))]) == 1
    assert told in capsys.readouterr().err


def test_installing_takes_text_models_and_refuses_other_names(chat):
    assert "libraries of qwen3-8b" in finish(install_model("qwen3-8b", weights=False)).summary
    assert finish(install_model(str(chat))).summary.endswith("is ready.")
    with pytest.raises(EarmarkError, match=r"musicgen-small.*bart-large-mnli"):
        finish(install_model("nonesuch"))


def test_a_folder_is_known_by_its_files(chat, tmp_path):
    copy = shutil.copytree(chat, tmp_path / chat.name)
    name = text_models.find(str(chat), "writer").identity()
    assert text_models.find(str(copy), "writer").identity() == name
    (copy / "config.json").write_text("{}")
    assert text_models.find(str(copy), "writer").identity() != name


def test_a_reply_depends_on_its_chat_and_seed_and_not_on_its_batch(chat):
    model = local_chat(chat)

    def replies(*requests):
        chats = [[{"role": "user", "content": text}] for text, _ in requests]
        body = {"chats": chats, "seeds": [seed for _, seed in requests]}
        return model.handle(Message(body)).body["texts"]

    together = replies(("A far longer question", 1), ("Short", 1), ("Short", 2))
    assert len(set(together)) == 3 and replies(("Short", 1)) == together[1:2]


def test_a_model_that_writes_nonsense_stores_nothing(make_study, stored, chat, capsys):
    path = make_study(ONE)
    assert main(["negate", str(path), "--writer", str(chat), "--tries", "2"]) == 1
    said = capsys.readouterr()
    assert "left empty: 4" in said.out and "Refused 8 of 8" in said.err
    assert stored(path) == []


def test_folders_of_the_wrong_kind_are_refused(chat, nli, tmp_path):
    bare = shutil.copytree(chat, tmp_path / "bare", ignore=shutil.ignore_patterns("tokenizer*"))
    numbered = tiny_text_models.entailment(tmp_path / "numbered", labels=("LABEL_0", "LABEL_1"))
    for load, folder, told in (
        (local_chat, tmp_path, "no config.json"),
        (local_chat, bare, "no tokenizer"),
        (local_chat, nli, "no chat template"),
        (entailment, numbered, "do not name entailment"),
    ):
        with pytest.raises(EarmarkError, match=told):
            load(folder)


def test_chances_follow_the_labels_and_the_order_of_the_pairs(nli, tmp_path):
    pairs = [["A rather long premise.", "B."], ["A </s>.", "B."], ["C.", "D."]]
    turned = tiny_text_models.entailment(
        tmp_path, labels=("ENTAILMENT", "NEUTRAL", "CONTRADICTION")
    )

    def chances(folder, pairs):
        return entailment(folder).handle(Message({"pairs": pairs})).arrays[0]

    usual = chances(nli, pairs)
    assert len({tuple(row) for row in usual.round(4)}) == 3
    assert chances(turned, pairs) == pytest.approx(usual[:, ::-1])
    assert chances(nli, pairs[:1]) == pytest.approx(usual[:1], abs=1e-4)


def test_the_score_is_that_of_the_event_least_agreed_on():
    kept, denied = [Chances(0.6, 0), Chances(0.2, 0)], [Chances(0.1, 0), Chances(0.9, 0)]
    analysis = analyse(TWO)
    assert llm_screen.score(kept + denied, analysis, ("faint", "absent")) == pytest.approx(0.75)
    assert llm_screen.score(kept + denied, analysis, ("absent", "present")) == pytest.approx(0.1)
    assert llm_screen.questions("No bell", analysis, ()) == [(TWO + ".", "No bell.")]
    assert llm_screen.score([Chances(0.1, 0.7)], analysis, ()) == 0.7


def test_the_screen_resumes_and_its_doubts_reach_a_campaign(make_study, stored, nli):
    path = make_study(ONE, TWO)
    with pytest.raises(EarmarkError, match="no negated prompts"):
        finish(screen(path, str(nli)))
    finish(negate(path))
    with Study(path) as study:
        truthless = Prompt("Nothing of the kind", "negation", "syntactic", "partial")
        prompts.add(study, [(stored(path)[-1].family_id, [truthless])], "import")
    job = screen(path, str(nli))
    while next(job).done < 16:
        pass
    job.close()
    outcome = finish(screen(path, str(nli)))
    with Study(path) as study:
        ((_, screened, doubted),) = screenings.totals(study)
        drawn = validity.draw_items(study, Design("validity", 99, doubtful=True), set())
        assert screened == 20 and doubted == len(drawn)
    assert outcome.summary.startswith("Screened 4 ") and f"{20 - doubted} of 20" in outcome.summary
    assert "1 prompt could be checked only" in outcome.notices[1]
    first = sum(p.family_id == stored(path)[0].family_id for p in stored(path, "negation"))
    assert f" of {first} " in finish(screen(path, str(nli), limit=1)).summary


@pytest.mark.slow
def test_real_weights_write_the_same_checked_prompts_twice(make_study, stored):
    finish(install_model("smollm2-135m"))
    runs = []
    for name in ("first", "second"):
        path = make_study(ONE, "A bell rings", name=name)
        outcome = finish(negate_with_model(path, "smollm2-135m"))
        runs.append(stored(path, "negation"))
        assert len(runs[-1]) + outcome.failed == 8
    assert runs[0] == runs[1]
    assert {p.writer for p in runs[0]} == {"HuggingFaceTB/SmolLM2-135M-Instruct"}


@pytest.mark.slow
def test_real_weights_doubt_the_planted_faults(make_study, stored):
    finish(install_model("bart-large-mnli"))
    path = make_study(TWO)
    finish(negate(path))
    planted = ["No goat bleats, but a bell rings", "A goat bleats as a bell rings"]
    victims = [p for p in stored(path, "negation") if p.truth == ("present", "absent")]
    with Study(path) as study:
        for victim, text in zip(victims, planted, strict=False):
            correct_prompt(study, victim.id, victim.prompt._replace(text=text + " nearby"))
    finish(screen(path))
    with Study(path) as study:
        doubted = prompts.get_many(study, screenings.doubtful(study))
    assert [p.writer for p in doubted].count("user") == 2 and len(doubted) <= 4
