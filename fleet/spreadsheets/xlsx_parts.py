"""Streams the XML inside a workbook, keeping nothing that its reader does not ask for."""

from collections.abc import Iterator
from typing import NamedTuple
from zipfile import ZipFile

from defusedxml.ElementTree import DefusedXMLParser

_CHUNK_BYTES = 64 * 1024
_MAX_DEPTH = 64


class Element(NamedTuple):
    parent: str
    name: str
    attributes: dict[str, str]
    text: str


def elements(archive: ZipFile, part: str) -> Iterator[Element]:
    """Each element as it closes, so children come before their parent."""
    collector = _Collector()
    parser = DefusedXMLParser(target=collector, forbid_dtd=True)
    with archive.open(part) as source:
        while chunk := source.read(_CHUNK_BYTES):
            parser.feed(chunk)
            yield from collector.closed
            collector.closed.clear()
    parser.close()
    yield from collector.closed


class _Collector:
    def __init__(self) -> None:
        self.closed: list[Element] = []
        self._open: list[tuple[str, dict[str, str]]] = [("", {})]
        self._text: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) > _MAX_DEPTH:
            raise ValueError("Nested more deeply than any workbook.")
        # Strict workbooks have other namespaces, but the same names.
        self._open.append((tag.rpartition("}")[2], attributes))
        self._text.clear()

    def data(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        name, attributes = self._open.pop()
        self.closed.append(Element(self._open[-1][0], name, attributes, "".join(self._text)))
        self._text.clear()
