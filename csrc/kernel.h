// The network's arithmetic. Every kernel gives exactly the same integers.
#ifndef AZUL_KERNEL_H
#define AZUL_KERNEL_H

#include <stdint.h>

enum {
    AZUL_LANES = 16,  // every width is a multiple of this
    AZUL_HIDDEN = 128,  // a board's hidden layer
    AZUL_COLOR_UNITS = 16,  // the mixing layer has this many units for each colour...
    AZUL_SHARED_UNITS = 48,  // ...and then this many that belong to none
    AZUL_MIX = 5 * AZUL_COLOR_UNITS + AZUL_SHARED_UNITS,
    AZUL_CONTEXT = AZUL_COLOR_UNITS + AZUL_SHARED_UNITS,  // the colour part goes to all five
    AZUL_BOARD_SLOTS = 40,
    AZUL_BOARD_COLOR_SLOTS = 6,
    AZUL_TABLE_COLOR_SLOTS = 2,
    AZUL_CONTEXT_SLOTS = 9,
    AZUL_UNIT = 2048,  // 1.0 in a layer's sums
    AZUL_CEILING = 2 * AZUL_UNIT,  // mixing units are clipped to this, then squared
};

// Inputs are indexes of weight rows.
typedef struct {
    uint16_t count;
    uint16_t board[AZUL_BOARD_SLOTS];
    uint16_t colors[5][AZUL_BOARD_COLOR_SLOTS];
} AzulBoardInputs;

typedef struct {
    uint16_t count;
    uint16_t context[AZUL_CONTEXT_SLOTS];
    uint16_t colors[5][AZUL_TABLE_COLOR_SLOTS];
} AzulTableInputs;

typedef struct {
    const char *name;
    // One board's share of the mixing layer: AZUL_MIX sums. In `hidden_rows`, 1.0 is 2**15.
    void (*tower)(const AzulBoardInputs *inputs, const int16_t *board_rows,
                  const int16_t *hidden_rows, const int16_t *color_rows, int16_t *share);
    // Adds the boards' shares to the table's, and gives one output a player.
    // An activation of 1.0 is 2**9 when it meets the `head` weights.
    void (*mix)(const AzulTableInputs *inputs, const int16_t *const *shares, int players,
                const int16_t *context_rows, const int16_t *color_rows, const int16_t *head,
                int32_t *outputs);
} AzulKernel;

// The kernels that this processor can run, fastest first; NULL after the last.
const AzulKernel *azul_kernel(int rank);

#endif
