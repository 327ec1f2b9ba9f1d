// What each player could complete with the tiles that are to be had, colour by colour.
//
// A line that could take a colour is a "goal": what its cell is worth, and the tiles that it needs.
// The network is told a board's best goal within reach of the colour's largest pile, and its best
// other goal within reach of all the colour's tiles. Between rounds those are the next deal's.
#ifndef AZUL_REACH_H
#define AZUL_REACH_H

#include <stddef.h>
#include <stdint.h>

enum {
    AZUL_NEED_STEPS = 6,  // a line needs up to five tiles
    AZUL_TOTAL_STEPS = 12,
    AZUL_WORTH_STEPS = 11,
    // Numbered by worth, then by the fewest tiles, so that the better is the greater. 0 is none.
    AZUL_GOALS = AZUL_WORTH_STEPS * AZUL_NEED_STEPS,
    AZUL_REACH_ROWS = (AZUL_NEED_STEPS + AZUL_TOTAL_STEPS) * AZUL_GOALS,
    AZUL_PILE_LANE = 7,
};

// A lane for each number of tiles.
typedef int8_t AzulGoals __attribute__((vector_size(8), aligned(1)));

// A board's goals, by colour and largest pile. AZUL_PILE_LANE has the one for that pile, and the
// first lanes have the other one, by the colour's total.
typedef struct {
    AzulGoals goals[5][AZUL_NEED_STEPS];
} AzulReach;

// The tiles of one colour that are to be had; under AZUL_NEED_STEPS and AZUL_TOTAL_STEPS.
typedef struct {
    uint8_t largest_pile, total;
} AzulAmount;

static inline AzulGoals azul_goals_where(AzulGoals mask, AzulGoals yes, AzulGoals no) {
    return no ^ (mask & (yes ^ no));
}

// A line that cannot take the colour needs 0.
static inline void azul_set_goals(AzulReach *reach, int color, const int worths[5], const int needs[5]) {
    const AzulGoals lanes = {0, 1, 2, 3, 4, 5, 6, 7}, none = {0};
    AzulGoals best = none, second = none;
    for (int row = 0; row < 5; row++) {
        int8_t goal = (worths[row] * AZUL_NEED_STEPS + AZUL_NEED_STEPS - needs[row]) * (needs[row] > 0);
        AzulGoals found = (lanes > (int8_t)(needs[row] - 1)) & goal, better = found > best;
        AzulGoals beaten = azul_goals_where(better, best, found);
        second = azul_goals_where(beaten > second, beaten, second);
        best = azul_goals_where(better, found, best);
    }
    for (int pile = 0; pile < AZUL_NEED_STEPS; pile++) {
        AzulGoals first = none + best[pile], others = azul_goals_where(best == first, second, best);
        reach->goals[color][pile] = azul_goals_where(lanes == AZUL_PILE_LANE, first, others);
    }
}

static inline void azul_reach_rows(const AzulReach *reach, int color, AzulAmount amount, size_t rows[2]) {
    size_t pile = amount.largest_pile, total = amount.total;
    const uint8_t *goals = (const uint8_t *)&reach->goals[color][pile];
    rows[0] = pile * AZUL_GOALS + goals[AZUL_PILE_LANE];
    rows[1] = (AZUL_NEED_STEPS + total) * AZUL_GOALS + goals[total < 5 ? total : 5];
}

#endif
