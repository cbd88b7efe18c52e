"""Views become HTML here."""

from .frames import Refused, render_chat, render_refusal, render_table
from .parts import parts_in

__all__ = ["Refused", "parts_in", "render_chat", "render_refusal", "render_table"]
