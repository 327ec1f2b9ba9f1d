# What a player's choice among proven moves is worth to everyone.
#
# Moves that are equal for their player can decide which of the others wins. Supposing any one of
# them would promise wins that the player is free to give away, so each counts as equally likely.
from azul_engine.evaluation.outlook cimport Outlook, add_published, clear_outlook
from azul_engine.rules.state cimport MAX_PLAYERS

cdef struct Choice:
    int count  # of the best moves so far; the rest is unset while it is 0
    float utility  # of each, for the player
    Outlook total


cdef inline bint consider(Choice* choice, float utility, const Outlook* value) noexcept nogil:
    """Returns whether the move is better than all before it."""
    cdef float rounding = 1e-5  # a hundredth of a point
    cdef bint is_better = not choice.count or utility > choice.utility + rounding
    if is_better:
        choice.count = 0
        choice.utility = utility
        clear_outlook(&choice.total)
    if utility >= choice.utility - rounding:
        choice.count += 1
        add_published(&choice.total, value, 1)
    return is_better


cdef inline void value_of_choice(const Choice* choice, Outlook* value) noexcept nogil:
    """It divides, since a reciprocal could leave a sure win just short of 1."""
    cdef int player
    for player in range(MAX_PLAYERS):
        value.win[player] = choice.total.win[player] / choice.count
        value.margin[player] = choice.total.margin[player] / choice.count
