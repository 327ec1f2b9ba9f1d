# What each player of a search plays for. The weights are in parameters.py.
#
# With two players both sides have the same goal. With more, the search advises one player, and
# takes the others to play as people do: mostly for their own score, and partly against the leader.
from azul_engine.evaluation.outlook cimport Outlook
from azul_engine.search.core.params cimport SearchParams

cdef enum Goal:
    WIN
    PLACE
    POINTS

cdef enum:
    # With two players no margin may outweigh a known win, or a solved line would prove nothing.
    DUEL_WIN_POINTS = 1024

# What one of each of an outlook's figures is worth, in points.
cdef struct Utility:
    float win
    float margin
    float placing
    float lead


cdef inline Utility goal_utility(const SearchParams* params, Goal goal, int players) noexcept nogil:
    if goal == POINTS:  # a tie on points is still better won
        return Utility(win=0.125, margin=0, placing=0, lead=1)
    if players == 2:
        return Utility(win=DUEL_WIN_POINTS, margin=1, placing=0, lead=0)
    if goal == PLACE:
        return Utility(win=0, margin=0, placing=params.place_points, lead=1)
    return Utility(win=params.win_points, margin=0, placing=params.win_place_points, lead=1)


cdef inline Utility people_utility(const SearchParams* params) noexcept nogil:
    return Utility(
        win=params.people_win_points, margin=params.people_rivalry,
        placing=params.people_place_points, lead=1 - params.people_rivalry,
    )


cdef inline float utility_of(
    const Utility* utility, const Outlook* outlook, int player
) noexcept nogil:
    return (
        utility.win * outlook.win[player] + utility.margin * outlook.margin[player]
        + utility.placing * outlook.placing[player] + utility.lead * outlook.lead[player]
    )
