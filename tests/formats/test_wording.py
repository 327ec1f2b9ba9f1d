from azul_engine.formats.wording import percentage


def test_only_a_certainty_is_shown_as_0_or_100_percent():
    assert [percentage(p) for p in (0.004, 0.256, 0.996)] == ["<1%", "26%", ">99%"]
    assert [percentage(p, certain=True) for p in (0, 1)] == ["0%", "100%"]
