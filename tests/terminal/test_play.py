import re

import pytest

from tests.rules.reference import read_cases

DECK = "2H 7C 3D 8S KS 9C AC 8D"
ANSWERS = "pobi, jason\n10000\n20000\ny\nn\n"
KOREAN_ENDING = """
딜러 카드: 3다이아몬드, 9클로버, 8다이아몬드 - 결과: 20
pobi 카드: 2하트, 8스페이드, A클로버 - 결과: 21
jason 카드: 7클로버, K스페이드 - 결과: 17

## 최종 승패
딜러: 1승 1패
pobi: 승
jason: 패

## 최종 수익
딜러: 10000
pobi: 10000
jason: -20000
"""
ENGLISH_GAME = """\
Who is playing? Separate the names with commas.
How much does pobi bet?
How much does jason bet?

The dealer shows 3 of diamonds.
pobi holds: 2 of hearts, 8 of spades
jason holds: 7 of clubs, K of spades
Another card for pobi? (y/n)
pobi holds: 2 of hearts, 8 of spades, A of clubs
pobi reaches 21 and stays.
Another card for jason? (y/n)

The dealer draws 8 of diamonds.
The dealer stays on 20.

Dealer holds: 3 of diamonds, 9 of clubs, 8 of diamonds - score: 20
pobi holds: 2 of hearts, 8 of spades, A of clubs - score: 21
jason holds: 7 of clubs, K of spades - score: 17

## Outcomes
Dealer: 1 won 1 lost
pobi: win
jason: lose

## Profits
Dealer: 10000
pobi: 10000
jason: -20000
"""


@pytest.fixture
def play(manage):
    def in_english(typed, deck=DECK, **terminal):
        return manage("play", "--lang", "en", "--deck", deck, typed=typed, **terminal)

    return in_english


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
def test_the_game_is_in_korean_by_default(manage, encoding):
    run = manage("play", "--deck", DECK, typed=ANSWERS, encoding=encoding)
    assert run.out.endswith(KOREAN_ENDING)
    assert set(re.findall("[a-z]{2,}", run.out)) == {"pobi", "jason"}


def test_in_korean_a_push_is_counted_and_a_count_of_zero_is_left_out(manage):
    run = manage("play", "--deck", "AS 10H 10D KS 8H 8D", typed="a,b\n5\n5\nn\n")
    assert run.out.endswith(
        "딜러: 1무 1패\na: 승\nb: 무\n\n## 최종 수익\n딜러: -7.5\na: 7.5\nb: 0\n"
    )


def test_the_whole_game_reads_in_english(play):
    run = play(ANSWERS)
    assert (run.status, run.out, run.err) == (0, ENGLISH_GAME, "")


def test_answers_may_have_capitals_windows_line_ends_and_a_byte_order_mark(play):
    assert play("\ufeffpobi，jason\r\n10,000\r\n ２００００ \r\nY\r\nN").out == ENGLISH_GAME


def test_every_reference_round_ends_with_its_known_profits(play):
    for record in read_cases("rounds-classic.jsonl"):
        players, result = record["players"], record["result"]
        answers = [",".join(player["name"] for player in players)]
        answers += [str(player["bet"]) for player in players]
        answers += ["y" if move == "hit" else "n" for player in players for move in player["moves"]]
        shown = play("\n".join(answers), " ".join(record["deck"])).out.split("## Profits\n")[1]
        everyone = [{"name": "Dealer", **result["dealer"]}, *result["players"]]
        assert shown.splitlines() == [f"{each['name']}: {each['profit']}" for each in everyone]


@pytest.mark.parametrize(
    ("place", "answer", "reason"),
    [
        (0, b"", "Enter a name"),
        (0, b"a,,b", "empty"),
        (0, b"Dealer", "the dealer’s name"),
        (0, b"\xff\xfe", "not text in this terminal’s encoding"),
        (1, b"10.5", "“10.5” is not a whole number"),
        (2, b"0", "more than 0"),
        (3, b"yes", "Type y"),
        (4, b"", "Type y"),
    ],
)
def test_a_bad_answer_gets_an_error_line_and_the_question_again(play, place, answer, reason):
    answers = ANSWERS.encode().splitlines()
    answers.insert(place, answer)
    lines = play(b"\n".join(answers)).out.splitlines()
    [at] = [number for number, line in enumerate(lines) if line.startswith("[ERROR] ")]
    assert reason in lines[at]
    assert lines[at + 1] == lines[at - 1]
    assert lines[:at] + lines[at + 2 :] == ENGLISH_GAME.splitlines()


def test_a_bust_is_announced_and_ends_the_turn(play):
    run = play("pobi\n5\ny\n", "KS 10D QS 6D 5S KD")
    assert "pobi busts with 25.\n\nThe dealer draws K of diamonds.\nThe dealer busts" in run.out
    assert run.out.endswith("Dealer: 5\npobi: -5\n")


def test_a_dealer_blackjack_ends_the_round_without_a_question(play):
    run = play("pobi\n5\n", "AS AD KS KD")
    assert "Blackjack for pobi!\n\nThe dealer has blackjack" in run.out
    assert "Dealer: 1 pushed\npobi: push\n" in run.out


def test_a_name_is_only_ever_text(play):
    assert play("%(name)s {0}\n5\nn\n", "KS 10D QS 7D").out.endswith("%(name)s {0}: 5\n")


def test_without_a_deck_each_game_is_shuffled_afresh(manage):
    runs = [manage("play", typed="a,b,c,d,e,f,g\n" + "1\n" * 7 + "n\n" * 7) for _ in range(2)]
    assert [run.status for run in runs] == [0, 0]
    assert runs[0].out != runs[1].out


@pytest.mark.parametrize("answered", range(5))
def test_the_end_of_input_exits_1_and_never_shows_the_hole_card(play, answered):
    run = play("".join(ANSWERS.splitlines(keepends=True)[:answered]))
    assert (run.status, run.err) == (1, "The input ended before the round did.")
    assert "9 of clubs" not in run.out


def test_ctrl_c_exits_130(play, ctrl_c):
    run = play(ctrl_c)
    assert (run.status, run.err) == (130, "Stopped before the end.")


@pytest.mark.parametrize(
    ("deck", "reason"),
    [
        ("2H 7C 1X 8S", "“1X” is not a card. Cards are written like AS or 10H."),
        ("2H 7C 2H 8S", "--deck has 2H more than once."),
        ("2H 7C 3D", "--deck needs at least 4 cards."),
        ("", "--deck needs at least 4 cards."),
    ],
)
def test_a_bad_deck_is_refused_before_any_question(play, deck, reason):
    run = play(ANSWERS, deck)
    assert (run.status, run.out, run.err) == (1, "", reason)


@pytest.mark.parametrize("cards", [4, 6, 7])
def test_a_deck_that_runs_out_says_so(play, cards):
    run = play(ANSWERS, " ".join(DECK.split()[:cards]))
    assert (run.status, run.err) == (1, "The deck ran out of cards.")


def test_a_terminal_that_cannot_show_korean_gets_english_and_the_reason(manage):
    run = manage("play", "--deck", DECK, typed=ANSWERS, encoding="latin-1")
    assert (run.status, run.out) == (0, ENGLISH_GAME)
    assert "cannot show Korean" in run.err


def test_an_ascii_terminal_gets_plain_quotes(play):
    assert '[ERROR] "abc" is not a whole number' in play("pobi\nabc\n", encoding="ascii").out
