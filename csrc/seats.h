// Arithmetic on one float for each of four seats at once. The compiler's generic vectors give the
// same bits with SSE2 and with NEON.
#ifndef AZUL_SEATS_H
#define AZUL_SEATS_H

#include <stdint.h>
#include <string.h>

#include "atomics.h"

typedef float AzulSeats __attribute__((vector_size(16)));
typedef int32_t AzulSeatBits __attribute__((vector_size(16)));
typedef int64_t AzulSeatPairs __attribute__((vector_size(16)));
typedef int64_t __attribute__((may_alias)) AzulWord;

// The value of a position for every player.
typedef struct __attribute__((aligned(8))) {
    float win[4];  // a shared win counts as its share
    float margin[4];  // the final lead over the best opponent
    float placing[4];  // the share of opponents finished above, a tie counting a half
    float lead[4];  // over the opponents' mean
} AzulOutlook;

static inline AzulSeats azul_choose(AzulSeatBits mask, AzulSeats yes, AzulSeats no) {
    return (AzulSeats)((mask & (AzulSeatBits)yes) | (~mask & (AzulSeatBits)no));
}

static inline AzulSeats azul_rotate(AzulSeats x) { return (AzulSeats){x[1], x[2], x[3], x[0]}; }

// As azul_exp in fast_math.h, for x <= 0.
static inline AzulSeats azul_seats_exp(AzulSeats x) {
    x = azul_choose(x > -80.0f, x, (AzulSeats){-80.0f, -80.0f, -80.0f, -80.0f});
    AzulSeats twos = x * 1.44269504f;
    AzulSeatBits whole = __builtin_convertvector(twos + 128.5f, AzulSeatBits) - 128;
    AzulSeats rest = (twos - __builtin_convertvector(whole, AzulSeats)) * 0.69314718f;
    AzulSeats square = rest * rest;
    return (AzulSeats)((whole + 127) << 23) *
           (1.0f + rest + square * (0.5f + rest * 0.1675f + square * 0.0419f));
}

// As azul_log in fast_math.h.
static inline AzulSeats azul_seats_log(AzulSeats x) {
    AzulSeatBits twos = ((AzulSeatBits)x - 0x3F3504F3) >> 23;
    AzulSeats factor = (AzulSeats)((AzulSeatBits)x - twos * (1 << 23));
    AzulSeats ratio = (factor - 1.0f) / (factor + 1.0f), square = ratio * ratio;
    return __builtin_convertvector(twos, AzulSeats) * 0.69314718f +
           ratio * (2.0f + square * (0.666667f + square * 0.4f));
}

// Treats each final score as its expectation plus Gumbel noise of scale 1 / sharpness. The chances
// of winning are then a softmax, those of finishing above one opponent are logistic, and the best
// opponent's expected score is a log-sum-exp.
static inline void azul_gumbel_outlook(const float *expected, float sharpness, int players,
                                       AzulOutlook *outlook) {
    AzulSeatBits playing = (AzulSeatBits){0, 1, 2, 3} < players;
    AzulSeats scores = {expected[0], expected[1], expected[2], expected[3]}, none = {0};
    float top = expected[0];
    for (int player = 1; player < players; player++)
        top = expected[player] > top ? expected[player] : top;
    AzulSeats behind = azul_choose(playing, scores - top, none);
    AzulSeats w = azul_choose(playing, azul_seats_exp(behind * sharpness), none);
    AzulSeats pairs = w + (AzulSeats){w[1], w[0], w[3], w[2]};
    AzulSeats opponents = (AzulSeats){w[1], w[0], w[3], w[2]} +
                          (AzulSeats){pairs[2], pairs[3], pairs[0], pairs[1]};
    AzulSeats win = w / (w + opponents);
    AzulSeats margin = azul_choose(playing, behind - azul_seats_log(opponents) * (1 / sharpness), none);
    memcpy(outlook->win, &win, sizeof win);
    memcpy(outlook->margin, &margin, sizeof margin);
    if (players == 2) {
        memcpy(outlook->placing, &win, sizeof win);
        memcpy(outlook->lead, &margin, sizeof margin);
        return;
    }

    AzulSeats placing = none, lead = none, w_other = w, behind_other = behind;
    for (int turn = 1; turn < 4; turn++) {
        w_other = azul_rotate(w_other);
        behind_other = azul_rotate(behind_other);
        AzulSeatBits both = playing & (w_other > 0.0f);
        placing += azul_choose(both, w / (w + w_other), none);
        lead += azul_choose(both, behind - behind_other, none);
    }
    placing *= 1.0f / (float)(players - 1);
    lead *= 1.0f / (float)(players - 1);
    memcpy(outlook->placing, &placing, sizeof placing);
    memcpy(outlook->lead, &lead, sizeof lead);
}

// An outlook that other threads read without a lock. One that is read while it changes mixes old
// and new seats, which is as good an estimate as either.
static inline void azul_publish_outlook(AzulOutlook *shared, const AzulOutlook *outlook) {
    for (int word = 0; word < 8; word++)
        azul_atomic_store((AzulWord *)shared + word, ((const AzulWord *)outlook)[word]);
}

static inline void azul_add_outlook(AzulOutlook *total, const AzulOutlook *shared, float weight) {
    const AzulWord *words = (const AzulWord *)shared;
    for (int field = 0; field < 4; field++) {
        AzulSeatPairs bits = {azul_atomic_load(words + 2 * field), azul_atomic_load(words + 2 * field + 1)};
        char *seats = (char *)total + field * sizeof(AzulSeats);
        AzulSeats sum;
        memcpy(&sum, seats, sizeof sum);
        sum += (AzulSeats)bits * weight;
        memcpy(seats, &sum, sizeof sum);
    }
}

#endif
