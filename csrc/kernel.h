// The network's arithmetic. Every kernel gives exactly the same integers.
#ifndef AZUL_KERNEL_H
#define AZUL_KERNEL_H

#include <stdint.h>

#include "reach.h"

enum {
    AZUL_LANES = 16,
    AZUL_BLOCK = 128,  // units that are summed in registers; a layer's width is a multiple of it
    AZUL_COLOR_UNITS = 16,  // a block of the mixing layer has this many units for each colour...
    AZUL_SHARED_UNITS = AZUL_BLOCK - 5 * AZUL_COLOR_UNITS,  // ...and this many that belong to none
    AZUL_CONTEXT = AZUL_COLOR_UNITS + AZUL_SHARED_UNITS,  // the colour part goes to all five
    AZUL_COLOR_STEP = 32,  // the colour tower's width is a multiple of this
    AZUL_MAX_WIDTH = 1024,
    AZUL_SEATS = 4,
    AZUL_BOARD_SLOTS = 64,
    AZUL_BOARD_COLOR_SLOTS = 6,
    AZUL_TABLE_COLOR_SLOTS = 3,
    AZUL_CONTEXT_SLOTS = 9,
    AZUL_LATE_CONTEXT_SLOTS = 5,  // the first slots, which `mix` adds; `merge` adds the rest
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
    uint16_t context[AZUL_CONTEXT_SLOTS];
    uint16_t colors[5][AZUL_TABLE_COLOR_SLOTS];
    AzulAmount amounts[5];
} AzulTableInputs;

// evaluation/shape.py gives each array's dimensions. In those that multiply, 1.0 is 2**15.
typedef struct {
    int hidden_units, color_units, second_units, mix_blocks;
    int board_color_rows, table_color_rows, context_rows;
    const int16_t *board, *color_tower, *second, *second_bias, *to_mix, *color_to_mix;
    const int16_t *board_color, *table_color, *context, *head, *head_bias;
    const int16_t *reach;  // NULL if there is none; else an AzulReach follows each board's share
} AzulLayers;

typedef struct {
    const char *name;
    // One board's share of the mixing layer, as seen from the mover: AZUL_BLOCK sums a block.
    void (*tower)(const AzulLayers *layers, const AzulBoardInputs *inputs, int seat, int16_t *share);
    // With three or four players, sums the shares of all seats but the last. The positions after
    // each of a player's moves have that sum in common.
    void (*merge)(const AzulLayers *layers, const AzulTableInputs *inputs,
                  const int16_t *const *shares, int players, int16_t *merged);
    // Adds the last seat's share and the others' to the table's, and gives one output a player.
    // An activation of 1.0 is 2**9 when it meets the head's weights.
    void (*mix)(const AzulLayers *layers, const AzulTableInputs *inputs, const int16_t *others,
                const int16_t *const *shares, int players, int head, int32_t *outputs);
} AzulKernel;

// The kernels that this processor can run, fastest first; NULL after the last.
const AzulKernel *azul_kernel(int rank);

#endif
