import io

import pytest

from azul_engine.formats.decoding import decode_stream, decode_text

TEXT = '{"names": ["\u5c71\u4e0a\u3000\U0001f600", "N\u00f6rd"], "source": "table"}\r\n' * 20
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]


@pytest.mark.parametrize("encoding", UNICODE)
def test_no_character_or_line_ending_is_split_between_pieces(encoding):
    for size in range(4, 200, 7):
        pieces = list(decode_stream(io.BytesIO(TEXT.encode(encoding)), size))
        assert "".join(pieces) == TEXT.replace("\r\n", "\n")
        assert len(pieces) > 2


def test_bytes_that_are_not_unicode_are_windows_1252():
    assert decode_text(b'"\x93Zo\xeb\x94"') == '"\u201cZo\u00eb\u201d"'
    assert decode_text(b'"\x81"') == '"\ufffd"'


def test_a_windows_letter_is_read_wherever_a_piece_ends():
    text = '{"names": ["Zo\u00eb", "Ren\u00e9"]} // Jos\u00e9'
    for size in range(4, len(text) + 1):
        assert "".join(decode_stream(io.BytesIO(text.encode("cp1252")), size)) == text
