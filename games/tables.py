"""The one way through, for posts and sockets alike: service, commit, then a view to show.

A view is made inside the transaction but handed out only after it, so nobody ever sees a move
that a crash could undo.
"""

from collections.abc import Callable

from django.db import transaction

from games.bounded_cache import BoundedCache
from games.presenters import ChatView, TableView, present, present_chat
from games.refusals import Reason, Refusal
from games.services import actions, chat, store
from games.services.command import Command
from games.services.game import Game

_views = BoundedCache[str, TableView](capacity=500)


def act(code: str, guest: str | None, command: Command) -> TableView | ChatView:
    """Carry out a guest's command, or raise `Refusal`."""
    if guest is None:
        raise Refusal(Reason.NO_COOKIE)
    if command.action == "chat":
        chat.say(code, guest=guest, text=command.text)
        return present_chat(code)
    return change(code, lambda game: actions.perform(game, guest, command))


def change(code: str, service: Callable[[Game], object]) -> TableView:
    with store.editing(code) as game:
        service(game)
        view = present(game)
        transaction.on_commit(lambda: _views.put(code, view))
    return view


def look(code: str) -> TableView:
    view = _views.get(code)
    if view is None or view.version != store.current_version(code):
        view = present(store.read(code))
        _views.put(code, view)
    return view
