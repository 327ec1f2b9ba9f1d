// Constant tables for the rules. They are here because a .pxd file cannot hold data.
#ifndef AZUL_RULE_TABLES_H
#define AZUL_RULE_TABLES_H

#include <stdint.h>

static const uint8_t AZUL_FLOOR_COST[8] = {0, 1, 2, 4, 6, 8, 11, 14};

// AZUL_RUN[cells][at]: the length of the run through `at` once a tile joins five wall cells.
#define AZUL_HAS(cells, at) ((cells) << 4 >> ((at) + 4) & 1)
#define AZUL_REACH(cells, at, step)                                              \
    (AZUL_HAS(cells, at + step) * (1 + AZUL_HAS(cells, at + 2 * step) *          \
     (1 + AZUL_HAS(cells, at + 3 * step) * (1 + AZUL_HAS(cells, at + 4 * step)))))
#define AZUL_RUN_AT(cells, at) (1 + AZUL_REACH(cells, at, -1) + AZUL_REACH(cells, at, 1))
#define AZUL_RUNS_1(c) \
    {AZUL_RUN_AT(c, 0), AZUL_RUN_AT(c, 1), AZUL_RUN_AT(c, 2), AZUL_RUN_AT(c, 3), AZUL_RUN_AT(c, 4)}
#define AZUL_RUNS_4(c) AZUL_RUNS_1(c), AZUL_RUNS_1(c + 1), AZUL_RUNS_1(c + 2), AZUL_RUNS_1(c + 3)
#define AZUL_RUNS_16(c) AZUL_RUNS_4(c), AZUL_RUNS_4(c + 4), AZUL_RUNS_4(c + 8), AZUL_RUNS_4(c + 12)
static const uint8_t AZUL_RUN[32][8] = {AZUL_RUNS_16(0), AZUL_RUNS_16(16)};

// The standard wall's cells of each colour.
static const uint32_t AZUL_COLOR_CELLS[5] = {0x1041041, 0x0182082, 0x020C104, 0x0410608, 0x0820830};

#endif
