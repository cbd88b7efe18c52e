"""Bytes to text, in the encodings that Korean offices save.

General-purpose detectors take a small CP949 file for Chinese, so the few candidates are tried
in turn.
"""

import codecs
import re

from django.utils.translation import gettext as _

from fleet.spreadsheets.sheets import UnreadableFileError

# UTF-32 first, because its mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# Some CP949 syllables are valid UTF-8 too, for rare Latin letters: 123호4567 reads as 123ȣ4567.
# Real Latin text has no such letter in a plate, and no word made of nothing else.
_MISREAD_HANGUL = re.compile(r"\d[ -]?[Ā-ȿ][ -]?\d{4}|\b[À-ȿ]{2,}\b|\b[ƀ-ȿ]\b")
_BEYOND_MISREAD_HANGUL = re.compile(r"[^\x00-ȿ]")
_TWO_HIGH_BYTES = re.compile(rb"[\x80-\xff]{2}")
_LINE_END = re.compile(r"\r\n?|\n")


def decode(content: bytes) -> str:
    readings, failures = [], []
    for encoding in _candidates(content):
        try:
            readings.append(content.decode(encoding))
        except UnicodeDecodeError as failure:
            failures.append(failure.object[: failure.start].decode(encoding, "replace"))
    if not readings:
        complaint = _("Row %(row)s is not readable text. Save the file as CSV UTF-8 or as XLSX.")
        row = len(_LINE_END.findall(max(failures, key=len))) + 1
        raise UnreadableFileError(complaint % {"row": row})
    text = readings[1] if readings[1:] and _is_misread_hangul(readings[0]) else readings[0]
    # Files joined end to end keep their marks, and old programs end a file with Ctrl-Z.
    return text.replace("\ufeff", "").rstrip("\x1a\x00")


def _candidates(content: bytes) -> list[str]:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return [encoding]
    start = content[:4096].rstrip(b"\x00")
    if start.count(0) * 10 > len(start):
        # Digits and commas leave half of each UTF-16 unit empty.
        return ["utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"]
    if _TWO_HIGH_BYTES.search(content):
        return ["utf-8", "cp949"]
    # Hangul takes high bytes in pairs. Lone ones are the accents of a Western Excel.
    return ["cp1252"]


def _is_misread_hangul(text: str) -> bool:
    return not _BEYOND_MISREAD_HANGUL.search(text) and bool(_MISREAD_HANGUL.search(text))
