import json

import pytest

from games.records import dumps, parse_records
from tests.records.examples import casino_record, changed, worked_example
from tests.rules.reference import CASES, read_cases


@pytest.mark.parametrize("file_name", ["rounds-classic.jsonl", "rounds-casino.jsonl"])
def test_each_record_gets_its_result_on_one_line(manage, file_name):
    run = manage("replay", str(CASES / file_name))
    assert (run.status, run.out.count("\n")) == (0, 100)
    assert list(parse_records(run.out)) == [record["result"] for record in read_cases(file_name)]


def test_a_pretty_printed_file_with_a_byte_order_mark_is_one_record(manage, tmp_path):
    file = tmp_path / "round.json"
    file.write_text(json.dumps(worked_example(), indent=2), encoding="utf-8-sig")
    assert json.loads(manage("replay", str(file)).out) == worked_example()["result"]


@pytest.mark.parametrize(("encoding", "shown"), [("utf-8", "포비"), ("cp949", r"\ud3ec\ube44")])
def test_the_output_is_valid_json_on_any_terminal(manage, encoding, shown):
    typed = dumps(casino_record("AS 9H KS 9D", "", name="포비", bet=5)).encode()
    run = manage("replay", "-", typed=typed, encoding=encoding)
    assert f'"name": "{shown}", "profit": 7.5,' in run.out


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (
            dumps(changed(worked_example(), "result.dealer.profit", 1)),
            "the result check failed: result.dealer.profit is 1, but the replay gives 10000.",
        ),
        ("[]", "the format check failed: a record must be an object, not a list."),
        ("oops", "the format check failed: not JSON at line 3, column 1 (Expecting value)."),
    ],
)
def test_it_stops_at_the_first_bad_record_and_names_it(manage, bad, reason):
    good = dumps(worked_example())
    run = manage("replay", "-", typed=f"{good}\n\n{bad}\n{good}\n")
    assert (run.status, run.err) == (1, f"Record 2 of standard input: {reason}")
    assert json.loads(run.out) == worked_example()["result"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (b"", "There is no record in standard input."),
        (b"\n \n", "There is no record in standard input."),
        (b"\x89PNG", "Cannot read standard input: line 1 is not UTF-8 text."),
    ],
)
def test_input_without_records_is_a_failure(manage, typed, reason):
    run = manage("replay", "-", typed=typed)
    assert (run.status, run.err) == (1, reason)


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_missing_file_or_a_folder_is_named(manage, tmp_path, name):
    run = manage("replay", str(tmp_path / name))
    assert run.status == 1
    assert run.err.startswith(f"Cannot read {tmp_path / name}: ")


def test_ctrl_c_exits_130(manage, ctrl_c):
    assert manage("replay", "-", typed=ctrl_c).status == 130
