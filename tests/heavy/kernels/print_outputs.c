// Runs every kernel that this processor has on the same pseudo-random weights and inputs,
// and prints each one's name and a hash of all its results.
#include <inttypes.h>
#include <stdio.h>

#include "kernel.h"

enum { ROWS = 64, PLAYERS = 4, TRIALS = 90, WIDTH = 2 * AZUL_BLOCK, BLOCKS = 2 };

static uint64_t counter;

static uint32_t next_random(void) {
    counter = counter * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(counter >> 33);
}

static void fill_weights(int16_t *weights, int count, int largest) {
    for (int i = 0; i < count; i++) weights[i] = (int16_t)((int)(next_random() % (2 * largest)) - largest);
}

static void fill_indexes(uint16_t *indexes, int count) {
    for (int i = 0; i < count; i++) indexes[i] = next_random() % ROWS;
}

static uint64_t hash_of_trial(const AzulKernel *kernel, int largest, int players) {
    static int16_t weights[PLAYERS * BLOCKS * 3 * WIDTH * AZUL_BLOCK];
    _Static_assert(3 * WIDTH * AZUL_BLOCK > AZUL_REACH_ROWS * AZUL_CONTEXT, "reach must fit too");
    fill_weights(weights, sizeof weights / sizeof *weights, largest);
    const AzulLayers layers = {
        .hidden_units = WIDTH, .color_units = 64, .second_units = WIDTH, .mix_blocks = BLOCKS,
        .board_color_rows = ROWS, .table_color_rows = ROWS, .context_rows = ROWS,
        .board = weights, .color_tower = weights + 1, .second = weights + 2,
        .second_bias = weights + 3, .to_mix = weights, .color_to_mix = weights + 4,
        .board_color = weights + 5, .table_color = weights + 6, .context = weights + 7,
        .head = weights + 8, .reach = weights + 9,
    };
    int16_t shares[PLAYERS][(BLOCKS + 1) * AZUL_BLOCK], merged[BLOCKS * AZUL_BLOCK];
    const int16_t *seats[PLAYERS] = {shares[0], shares[1], shares[2], shares[3]};
    uint64_t hash = 0;
    for (int seat = 0; seat < players; seat++) {
        AzulBoardInputs board = {.count = next_random() % (AZUL_BOARD_SLOTS + 1)};
        fill_indexes(board.board, AZUL_BOARD_SLOTS);
        for (int color = 0; color < 5; color++) fill_indexes(board.colors[color], AZUL_BOARD_COLOR_SLOTS);
        kernel->tower(&layers, &board, seat, shares[seat]);
        for (int unit = 0; unit < BLOCKS * AZUL_BLOCK; unit++) hash = 31 * hash + (uint16_t)shares[seat][unit];
        uint8_t *goals = (uint8_t *)(shares[seat] + BLOCKS * AZUL_BLOCK);
        for (size_t i = 0; i < sizeof(AzulReach); i++) goals[i] = next_random() % AZUL_GOALS;
    }
    AzulTableInputs table;
    int32_t outputs[PLAYERS];
    fill_indexes(table.context, AZUL_CONTEXT_SLOTS);
    for (int color = 0; color < 5; color++) {
        fill_indexes(table.colors[color], AZUL_TABLE_COLOR_SLOTS);
        table.amounts[color].largest_pile = next_random() % AZUL_NEED_STEPS;
        table.amounts[color].total = next_random() % AZUL_TOTAL_STEPS;
    }
    if (players > 2) kernel->merge(&layers, &table, seats, players, merged);
    kernel->mix(&layers, &table, players > 2 ? merged : shares[0], seats, players, 1, outputs);
    for (int seat = 0; seat < players; seat++) hash = 31 * hash + (uint32_t)outputs[seat];
    return hash;
}

int main(void) {
    for (int rank = 0; azul_kernel(rank); rank++) {
        uint64_t hash = 0;
        counter = 1;
        // The largest weights saturate the sums, where instruction sets are likeliest to differ.
        for (int trial = 0; trial < TRIALS; trial++)
            hash = 31 * hash + hash_of_trial(azul_kernel(rank), 32768 >> trial % 10, 2 + trial % 3);
        printf("%s %016" PRIx64 "\n", azul_kernel(rank)->name, hash);
    }
    return 0;
}
