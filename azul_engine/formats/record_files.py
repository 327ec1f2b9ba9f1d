"""Finds one game in a file that holds a record, or a record a line."""

from typing import BinaryIO

from azul_engine.formats.json_lines import choose_entry, split_entries


def record_text(stream: BinaryIO, game: int | None = None) -> str:
    return choose_entry(split_entries(stream), game).text


def count_records(stream: BinaryIO) -> int:
    return sum(1 for _ in split_entries(stream))
