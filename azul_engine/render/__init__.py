"""Drawing a position, for a terminal or as SVG."""
