# The value of a position, for every player.
from libc.string cimport memset

from azul_engine.rules.bits cimport count_bits
from azul_engine.rules.state cimport MAX_PLAYERS


cdef extern from "fast_math.h" nogil:
    float fast_exp "azul_exp"(float x) noexcept
    float fast_log "azul_log"(float x) noexcept


cdef extern from "seats.h" nogil:
    ctypedef struct Outlook "AzulOutlook":
        float win[4]
        float margin[4]

    void gumbel_outlook "azul_gumbel_outlook"(
        const float* expected, float sharpness, int players, Outlook* outlook
    ) noexcept
    void publish_outlook "azul_publish_outlook"(Outlook* shared, const Outlook* outlook) noexcept
    void add_published "azul_add_published"(
        Outlook* total, const Outlook* shared, float weight
    ) noexcept

# What an evaluation says, before the work of turning it into chances.
cdef struct Forecast:
    float scores[MAX_PLAYERS]  # by player. Until the game is over only their differences count.
    float sharpness  # log-odds for each point of margin
    int winners  # a bit for each, once the game is over; else 0
    bint last_round  # a wall row is sure to be completed


cdef inline float win_first(float win, float margin) noexcept nogil:
    """What a player maximises. A known loss never leads, so no margin outweighs a known win."""
    return win + margin * <float>(1.0 / 1024)


cdef inline float utility(const Outlook* outlook, int player) noexcept nogil:
    return win_first(outlook.win[player], outlook.margin[player])


cdef inline void clear_outlook(Outlook* outlook) noexcept nogil:
    memset(outlook, 0, sizeof(Outlook))


cdef inline void outlook_of(const Forecast* forecast, int players, Outlook* outlook) noexcept nogil:
    cdef int winners = forecast.winners, player, opponent
    cdef float best_opponent
    if not winners:
        gumbel_outlook(forecast.scores, forecast.sharpness, players, outlook)
        return
    clear_outlook(outlook)
    for player in range(players):
        best_opponent = 0
        for opponent in range(players):
            if opponent != player:
                best_opponent = max(best_opponent, forecast.scores[opponent])
        outlook.win[player] = <float>((winners >> player) & 1) / count_bits(winners)
        outlook.margin[player] = forecast.scores[player] - best_opponent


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
