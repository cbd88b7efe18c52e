def words(element):
    return " ".join(element.text.split())


def test_a_hint_gives_the_best_move_each_moves_worth_and_the_chance_of_busting(table):
    t = table("pobi", deck="10H 10D 6S 9C", rules="casino", coach=True)
    t.bet(pobi=1000)
    seen = t.seen_by("pobi").table
    assert words(seen.select_one("[data-best]")).startswith(
        "Best move: Surrender. One more card busts 61% of the time."
    )
    assert [words(button) for button in seen.select(".moves button:not([disabled])")] == [
        "Hit −535",
        "Stay −541",
        "Double −1,069",
        "Surrender −500",
    ]


def test_a_hint_is_for_the_player_on_turn_at_a_coached_table_only(table):
    coached, plain = (table("pobi", deck="10H 10D 6S 9C", coach=on) for on in (True, False))
    for t in coached, plain:
        t.bet(pobi=10)
    assert coached.seen_by("pobi").table.select_one("[data-best]")["data-best"] == "hit"
    assert not coached.seen_by("spectator").table.select(".coaching")
    assert not plain.seen_by("pobi").table.select(".coaching, #hints")
