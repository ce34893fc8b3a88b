import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import earmark
from tests.support import studies
from workbench.results.dataset_tables import diversity_table
from workbench.store import counts, families, prompts, search
from workbench.store.search import Query
from workbench.store.study import Study


@pytest.fixture
def study(negated):
    with Study(negated) as opened:
        odd = ["A fan runs at 100% speed", "A snake_case hiss", "A <b>loud</b> bang & a crash"]
        families.add_captions(opened, [(text, (), ()) for text in odd])
        yield opened


def found(study, **query):
    return {f.text for f in families.get_many(study, search.families(study, Query(**query)))}


def test_words_match_in_any_order_and_case_by_their_start(study):
    assert found(study, text="BELL do") >= {"A dog barks and a bell rings"}
    assert found(study, text="bell siren") == set()


def test_a_quoted_phrase_keeps_its_order(study):
    assert found(study, text='"dog barks"') == {"A dog barks and a bell rings"}
    assert found(study, text='"barks dog"') == set()


def test_wildcards_and_markup_are_text(study):
    assert found(study, text="%") == {"A fan runs at 100% speed"}
    assert found(study, text="_") == {"A snake_case hiss"}
    assert found(study, text="<b>") == {"A <b>loud</b> bang & a crash"}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.text(st.sampled_from("ab \"'*:()-^,+.%_\\é²\0") | st.characters(codec="utf-8"))
    | st.just("NOT OR NEAR(")
)
def test_no_search_is_a_syntax_error(study, text):
    assert found(study, text=text) <= found(study)


def test_filters(study):
    two_events = {caption for caption in studies.CAPTIONS if len(caption.split()) > 4}
    assert found(study, scope="partial") == found(study, events=(2, 2)) == two_events
    assert found(study, status="written") == set(studies.CAPTIONS)
    assert len(found(study, status="unwritten")) == 3
    earmark.perturb(study.path)
    assert len(found(study, status="groups")) == 75


def test_a_familys_matching_prompts(study):
    query = Query("siren", type="lexical", scope="partial")
    (family_id,) = search.families(study, query)
    matching = [p for p in prompts.of_family(study, family_id) if query.matches(p.prompt)]
    assert [(p.type, p.scope) for p in matching] == [("lexical", "partial")] * 2


@pytest.mark.parametrize("text", ["a do", "NO bell", '"is absent"', "ark", "rain,", "sirén"])
def test_the_index_and_the_screen_agree(study, text):
    query, written = Query(text), search.families(study, Query(status="written"))
    members = prompts.of_families(study, written)
    on_screen = [f for f in written if any(query.matches(p.prompt) for p in members[f])]
    assert search.families(study, Query(text, status="written")) == on_screen


@pytest.mark.parametrize("first", [2, 80])
@pytest.mark.parametrize("text", ["", "a", "no b", "cafe", "CAFÉ", "шум", "bell"])
def test_the_first_few_are_the_start_of_all_in_portions_of_any_size(
    study, monkeypatch, text, first
):
    families.add_captions(study, [("A café hums", (), ()), ("Шум дождя", (), ())])
    whole = search.families(study, Query(text))
    monkeypatch.setattr(search, "_TRIED", first)
    assert search.families(study, Query(text)) == whole
    assert whole and search.families(study, Query(text), 2) == whole[:2]


@pytest.mark.parametrize("text", ["một", "mot", "MỘT con"])
def test_a_letter_with_two_accents_is_found(study, text):
    families.add_captions(study, [("Một con chó sủa", (), ())])
    assert found(study, text=text) == {"Một con chó sủa"}


def test_the_pages_figures_equal_the_reports(study):
    (row,) = diversity_table(study).rows
    assert counts.negation_figures(study) == (row["negations"], row["diversity"])
