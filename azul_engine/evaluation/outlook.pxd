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
        float placing[4]
        float lead[4]

    void gumbel_outlook "azul_gumbel_outlook"(
        const float* expected, float sharpness, int players, Outlook* outlook
    ) noexcept
    void publish_outlook "azul_publish_outlook"(Outlook* shared, const Outlook* outlook) noexcept
    void add_outlook "azul_add_outlook"(
        Outlook* total, const Outlook* shared, float weight
    ) noexcept

# What an evaluation says, before the work of turning it into chances.
cdef struct ScoreEstimate:
    float scores[MAX_PLAYERS]  # by player. Until the game is over only their differences count.
    float sharpness  # log-odds for each point of margin
    int winners  # a bit for each, once the game is over; else 0
    int ranks[MAX_PLAYERS]  # once it is over: they order the players, with the tie-break
    bint last_round  # a wall row is sure to be completed


cdef inline void clear_outlook(Outlook* outlook) noexcept nogil:
    memset(outlook, 0, sizeof(Outlook))


cdef inline void final_outlook(
    const ScoreEstimate* estimate, int players, Outlook* outlook
) noexcept nogil:
    cdef int winners = estimate.winners, player, opponent, halves
    cdef float best_opponent, lead
    clear_outlook(outlook)
    for player in range(players):
        best_opponent = lead = halves = 0
        for opponent in range(players):
            if opponent != player:
                best_opponent = max(best_opponent, estimate.scores[opponent])
                lead += estimate.scores[player] - estimate.scores[opponent]
                halves += estimate.ranks[player] > estimate.ranks[opponent]
                halves += estimate.ranks[player] >= estimate.ranks[opponent]
        outlook.win[player] = <float>((winners >> player) & 1) / count_bits(winners)
        outlook.margin[player] = estimate.scores[player] - best_opponent
        outlook.placing[player] = <float>halves / (2 * (players - 1))
        outlook.lead[player] = lead / (players - 1)


cdef inline void outlook_of(
    const ScoreEstimate* estimate, int players, Outlook* outlook
) noexcept nogil:
    if estimate.winners:
        final_outlook(estimate, players, outlook)
    else:
        gumbel_outlook(estimate.scores, estimate.sharpness, players, outlook)


cdef inline void scale_outlook(Outlook* outlook, float factor) noexcept nogil:
    cdef int player
    for player in range(MAX_PLAYERS):
        outlook.win[player] *= factor
        outlook.margin[player] *= factor
        outlook.placing[player] *= factor
        outlook.lead[player] *= factor


cdef inline list seats_of(const Outlook* outlook, int players):
    return [
        (outlook.win[player], outlook.margin[player], outlook.placing[player], outlook.lead[player])
        for player in range(players)
    ]
