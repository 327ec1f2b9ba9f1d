"""Judging a position: the hand-written evaluation and the network, behind one contract."""
