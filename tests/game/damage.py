"""Random damage to a parsed document."""

from hypothesis import strategies as st

JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 25)
    | st.integers()
    | st.floats()
    | st.text("BYRKWx.1CF@ 25", max_size=8)
    | st.text(max_size=4)
    | st.sampled_from(["gray", "tiling", "deal", "over"]),
    lambda inner: (
        st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=6,
)


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def damaged(data, document):
    for _ in range(data.draw(st.integers(1, 3))):
        places = list(slots(document))
        container, key = places[data.draw(st.integers(0, len(places) - 1))]
        container[key] = data.draw(JSON_VALUES)
    return document
