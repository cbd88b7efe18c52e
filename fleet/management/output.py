from django.core.management.base import OutputWrapper


def write_hangul(stdout: OutputWrapper, text: str) -> None:
    """In the console's encoding, or in UTF-8 if that has no Hangul, as on a Western Windows."""
    try:
        stdout.write(text, ending="")
    except UnicodeEncodeError:
        stdout.buffer.write(text.encode())
