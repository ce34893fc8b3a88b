import io
import json

import pytest

from workbench.errors import EarmarkError
from workbench.prompts.model import Prompt
from workbench.prompts.perturbations import Group, builtin_groups
from workbench.tables.prompts import ImportedPrompt, read_prompts
from workbench.tables.writer import write_csv, write_jsonl


def summary(read):
    return [(entry.caption, *entry.prompt[:4]) for entry in read.negations]


def test_one_negation_a_row(save):
    path = save(
        "Original Caption;Negated Caption;Negation Type;Scope;Truth;Events;Author\n"
        "Geese honk as rain falls;Geese honk, but no rain falls;Syntactic Negation;PARTIAL.;"
        "Present, Absent;geese honk|rain falls;my-model\n"
    )
    prompt = Prompt(
        "Geese honk, but no rain falls", "negation", "syntactic", "partial", ("present", "absent")
    )
    events = ("geese honk", "rain falls")
    read = read_prompts(path)
    assert read.negations == [
        ImportedPrompt("Geese honk as rain falls", None, prompt, events, "my-model", 2)
    ]
    assert read.mapping["prompt"] == "Negated Caption"


def test_labels_are_kept_even_where_earmark_would_differ(save):
    read = read_prompts(
        save("caption,prompt,type\nRain,No rain,Lexical\nRain,Unrained,Affixal\nRain,Dry,N/A\n")
    )
    assert [entry.prompt.type for entry in read.negations] == ["lexical", "affixal", None]
    assert "'affixal' (line 3)" in read.notices[0]


def test_wordings_are_numbered_and_repeats_skipped(save):
    read = read_prompts(save("caption,prompt\nRain,No rain\nRain,Not a drop\nRain,No rain\n"))
    assert [entry.prompt.variant for entry in read.negations] == [0, 1]
    assert read.skipped == [(4, "repeats the prompt of line 2")]


@pytest.mark.parametrize("first", ["caption", "text", "prompt", "positive"])
def test_one_column_for_each_type(save, first):
    path = save(f"{first},Semantic,Lexical Negation,syntactic_full\nRain,,Rain is absent,No rain\n")
    assert summary(read_prompts(path)) == [
        ("Rain", "Rain is absent", "negation", "lexical", None),
        ("Rain", "No rain", "negation", "syntactic", "full"),
    ]


@pytest.mark.parametrize(
    "header", ["prompt,negated_prompt", "text,negation", "positive,negative", "caption,negations"]
)
def test_a_caption_beside_its_negation(save, header):
    read = read_prompts(save(f"{header}\nRain falls,No rain falls\n"))
    assert summary(read) == [("Rain falls", "No rain falls", "negation", None, None)]


@pytest.mark.parametrize(
    "negations",
    [
        {"lexical": ["Rain is absent"], "syntactic": "No rain"},
        {"negations": {"lexical": "Rain is absent", "syntactic": "No rain"}},
        {
            "negations": [
                {"text": "Rain is absent", "type": "lexical"},
                {"text": "No rain", "type": "syntactic"},
            ]
        },
    ],
)
def test_nested_json(save, negations):
    read = read_prompts(save(json.dumps({"caption": "Rain", **negations}), "a.jsonl"))
    assert summary(read) == [
        ("Rain", "Rain is absent", "negation", "lexical", None),
        ("Rain", "No rain", "negation", "syntactic", None),
    ]


def test_columns_can_be_named(save):
    path = save("before,after,how\nRain falls,No rain falls,syntactic\n")
    with pytest.raises(EarmarkError, match=r"before, after, how.*--column prompt=NAME"):
        read_prompts(path)
    read = read_prompts(path, {"caption": "Before", "text": "after", "type": "how"})
    assert summary(read) == [("Rain falls", "No rain falls", "negation", "syntactic", None)]
    with pytest.raises(EarmarkError, match=r"no role 'colour'.*caption"):
        read_prompts(path, {"colour": "how"})
    with pytest.raises(EarmarkError, match="no column 'later'"):
        read_prompts(path, {"prompt": "later"})


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Rain,,negation,,", "empty prompt"),
        (",No rain,negation,,", "no caption"),
        ("Rain,No rain,riddle,,", "'riddle'"),
        ("Rain,No rain,negation,gone,", "present, faint or absent"),
        ("Rain,No rain,negation,absent,rain;hail", "2 events"),
        (",Feels glad,mls,,", "no group"),
    ],
)
def test_a_bad_row_is_skipped_with_its_line(save, row, reason):
    read = read_prompts(save(f"caption,prompt,kind,truth,events\nHail,No hail,,,\n{row}\n"))
    assert len(read.negations) == 1
    assert [(line, reason in why) for line, why in read.skipped] == [(3, True)]


def test_negations_without_captions_are_not_taken_for_free_prompts(save):
    for content in ("prompt,type\nNo rain,syntactic\n", "id,negated_prompt\n1,No rain\n"):
        with pytest.raises(EarmarkError, match="--column caption=NAME"):
            read_prompts(save(content))


LADDER = Group("cold", "is", None, ("Feels cool", "Feels cold", "Feels icy"))


@pytest.mark.parametrize(
    "content",
    [
        "group,kind,step,text\ncold,IS,10,Feels icy\ncold,IS,1,Feels cool\ncold,IS,2,Feels cold",
        "group,type,prompt\n" + "".join(f"cold,Intensity Shift,{t}\n" for t in LADDER.texts),
        "group,level_1,level_2,level_3,level_4\ncold,Feels cool,Feels cold,Feels icy,",
        "group,prompt 0,prompt 1,prompt 2\ncold,Feels cool,Feels cold,Feels icy",
        "group,prompt_a,prompt_b,prompt_c\ncold,Feels cool,Feels cold,Feels icy",
        "group,kind,prompt_a,prompt_b\ncold,is,Feels cool,Feels cold\ncold,is,Feels cold,Feels icy",
        "group,prompt_a,prompt_b,level_1,level_2,level_3\ncold,,,Feels cool,Feels cold,Feels icy",
        json.dumps([{"group": "cold", "kind": "is", "prompts": LADDER.texts}]),
    ],
)
def test_a_ladder_in_any_layout(save, content):
    assert read_prompts(save(content)).groups == [LADDER]


def test_pairs_without_kind_or_name_are_labelled_and_reported(save):
    read = read_prompts(
        save("original,perturbed\nFeels glad,Feels merry\nWaves rock it,It is rocked by waves\n")
    )
    assert [group.kind for group in read.groups] == ["mls", "sr"]
    assert len({group.name for group in read.groups}) == 2
    assert "lines 2, 3" in read.notices[0]


def test_a_name_used_by_two_kinds_gives_two_groups(save):
    rows = "1,mls,Glad\n1,mls,Merry\n1,sr,Rain falls now\n1,sr,Now rain falls\n"
    groups = read_prompts(save("group,kind,prompt\n" + rows)).groups
    assert [group.kind for group in groups] == ["mls", "sr"]
    assert groups[0].name != groups[1].name


@pytest.mark.parametrize("rows", ["b,mls,1,Alone", "b,mls,1,One\nb,mls,1,Other"])
def test_a_malformed_group_is_left_out_whole(save, rows):
    read = read_prompts(save(f"group,kind,position,prompt\na,mls,1,Glad\na,mls,2,Merry\n{rows}"))
    assert [group.name for group in read.groups] == ["a"]
    assert [entry.line for entry in read.skipped] == list(range(4, 5 + rows.count("\n")))


@pytest.mark.parametrize("header", ["", "prompt\n"])
def test_plain_lines_are_free_prompts(save, header):
    read = read_prompts(save(f"{header}Rain, then hail\nGeese honk\nGeese honk\n", "a.txt"))
    assert (read.free, len(read.skipped)) == (["Rain, then hail", "Geese honk"], 1)


@pytest.mark.parametrize("write", [write_csv, write_jsonl])
def test_the_export_imports_back_unchanged(save, write):
    columns = "prompt_id caption_id text kind type scope truth group position writer variant"
    family = [
        Prompt("-No rain falls", "negation", "syntactic", "full", ("absent",), 1),
        Prompt("=Rain falls", "positive", truth=("present",)),
        Prompt("A quiet room", "omission", None, "full", ("absent",)),
    ]
    group = builtin_groups()[30]
    rows = [("p", "007", *prompt[:5], None, None, "rules", prompt.variant) for prompt in family]
    for position, text in enumerate(group.texts):
        rows.append(("p", None, text, group.kind, None, None, [], group.name, position, None, None))
    rows.append(("p", None, "Geese honk", "free", None, None, [], None, None, None, None))
    stream = io.StringIO()
    write(stream, columns.split(), rows)
    read = read_prompts(save(stream.getvalue()))
    assert [entry[:3] for entry in read.negations] == [("=Rain falls", "007", p) for p in family]
    assert (read.groups, read.free, read.skipped) == ([group], ["Geese honk"], [])
