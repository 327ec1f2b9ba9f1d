import pytest

from azul_engine import InputError
from azul_engine.formats.duration import parse_duration


@pytest.mark.parametrize(
    ("text", "milliseconds"),
    [("100ms", 100), ("2s", 2000), (" 1.5 S ", 1500), (".5ms", 0.5), ("2min", 120_000)],
)
def test_a_time_is_read_in_milliseconds(text, milliseconds):
    assert parse_duration(text) == milliseconds


@pytest.mark.parametrize(
    ("text", "cause"),
    [("100", "100ms or 100s"), ("0s", "more than zero")]
    + [(text, "is not a time") for text in ("", "-1s", "nans", "1,5s", "2 weeks", "9" * 400 + "s")],
)
def test_anything_else_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_duration(text)
