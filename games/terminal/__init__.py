"""One classic round at a text prompt, on the same rules as the live table."""

from .console import Console, EndOfInput
from .game import play_round
from .input_view import InputView
from .interruptions import ending_politely
from .output_view import OutputView

__all__ = ["Console", "EndOfInput", "InputView", "OutputView", "ending_politely", "play_round"]
