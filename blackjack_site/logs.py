import logging


class WithoutTraceback(logging.Filter):
    """For events whose message says it all, and that a stranger can cause at will."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.exc_info = None
        return True
