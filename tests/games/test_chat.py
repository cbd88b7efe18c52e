import pytest

from games.presenters import present_chat
from games.refusals import Refusal
from games.rendering import render_chat
from games.services.chat import say
from tests.support.markup import Markup


def lines(t):
    return Markup(render_chat(present_chat(t.code), "en")).chat


def test_the_last_fifty_lines_are_kept(table):
    t = table("pobi")
    version = t.row.version
    for number in range(1, 56):
        say(t.code, guest="pobi", text=str(number))
    assert lines(t) == [f"pobi {number}" for number in range(6, 56)]
    assert t.row.version == version


def test_a_line_stays_text(table):
    t = table("pobi")
    say(t.code, guest="watcher", text="<img src=x>\u202e {{ 1 }}\x00\n\ud800끝")
    assert lines(t) == ["Spectator <img src=x> {{ 1 }} 끝"]


@pytest.mark.parametrize(("text", "code"), [(" \n", "chat-empty"), ("가" * 201, "chat-too-long")])
def test_an_empty_or_overlong_line_is_refused(table, text, code):
    t = table("pobi")
    with pytest.raises(Refusal, match=code):
        say(t.code, guest="pobi", text=text)
    assert lines(t) == []
