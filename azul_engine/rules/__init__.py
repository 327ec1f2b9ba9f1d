"""The compiled rules: state, move generation, scoring and the bag."""
