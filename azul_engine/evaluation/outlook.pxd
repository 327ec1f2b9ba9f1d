# The value of a position, for every player.
from azul_engine.rules.bits cimport count_bits
from azul_engine.rules.state cimport MAX_PLAYERS
from azul_engine.rules.tiling cimport best_ranked


cdef extern from "fast_math.h" nogil:
    float fast_exp "azul_exp"(float x) noexcept
    float fast_log "azul_log"(float x) noexcept

cdef struct Outlook:
    float win[MAX_PLAYERS]  # a shared win counts as its share
    float margin[MAX_PLAYERS]  # the final lead over the best opponent


cdef inline float win_first(float win, float margin) noexcept nogil:
    """What a player maximises. A known loss never leads, so no margin outweighs a known win."""
    return win + margin * <float>(1.0 / 1024)


cdef inline float utility(const Outlook* outlook, int player) noexcept nogil:
    return win_first(outlook.win[player], outlook.margin[player])


cdef inline void settle_outlook(
    const int* scores, const int* ranks, int players, Outlook* outlook
) noexcept nogil:
    """The outlook of a finished game."""
    cdef int winners = best_ranked(ranks, players), player, rival, best_rival
    for player in range(players):
        best_rival = 0
        for rival in range(players):
            if rival != player:
                best_rival = max(best_rival, scores[rival])
        outlook.win[player] = <float>((winners >> player) & 1) / count_bits(winners)
        outlook.margin[player] = scores[player] - best_rival


cdef inline void forecast_outlook(
    const float* expected, float sharpness, int players, Outlook* outlook
) noexcept nogil:
    """Treat each final score as its expectation plus Gumbel noise of scale 1 / sharpness.

    The chances of winning are then a softmax, and the expected best rival a log-sum-exp.
    """
    cdef float weights[MAX_PLAYERS]
    cdef float top = expected[0], rivals
    cdef int player, rival
    if players == 2:
        outlook.margin[0] = expected[0] - expected[1]
        outlook.margin[1] = -outlook.margin[0]
        outlook.win[0] = <float>1 / (<float>1 + fast_exp(sharpness * outlook.margin[1]))
        outlook.win[1] = <float>1 - outlook.win[0]
        return
    for player in range(1, players):
        top = max(top, expected[player])
    for player in range(players):
        weights[player] = fast_exp(sharpness * (expected[player] - top))
    for player in range(players):
        rivals = 0
        for rival in range(players):
            rivals += weights[rival] if rival != player else <float>0
        outlook.win[player] = weights[player] / (weights[player] + rivals)
        outlook.margin[player] = expected[player] - top - fast_log(rivals) / sharpness


cdef inline void add_outlook(Outlook* total, const Outlook* part, float weight) noexcept nogil:
    cdef int player
    for player in range(MAX_PLAYERS):
        total.win[player] += weight * part.win[player]
        total.margin[player] += weight * part.margin[player]


cdef inline void scale_outlook(Outlook* outlook, float factor) noexcept nogil:
    cdef int player
    for player in range(MAX_PLAYERS):
        outlook.win[player] *= factor
        outlook.margin[player] *= factor
