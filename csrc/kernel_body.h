// The network, written once over the vector operations that each kernel_*.c defines first:
// Vector (16 lanes of int16), load, store, splat, add (saturating), lesser, greater,
// scale (the rounded product over 2**15), positive_lanes (two vectors to 32 bits),
// and Sums with no_sums, add_products and total (wrapping at 32 bits).

#ifndef UNROLLED
#define UNROLLED _Pragma("GCC unroll 16")
#endif

enum {
    BLOCK_VECTORS = AZUL_BLOCK / AZUL_LANES,
    SHARED_VECTORS = AZUL_SHARED_UNITS / AZUL_LANES,
    CONTEXT_VECTORS = AZUL_CONTEXT / AZUL_LANES,
    STEP_VECTORS = AZUL_COLOR_STEP / AZUL_LANES,
};
_Static_assert((int)AZUL_COLOR_UNITS == (int)AZUL_LANES && STEP_VECTORS == 2, "the loops below assume it");

TARGET static inline void add_row(Vector *sums, const int16_t *row, int vectors) {
    UNROLLED for (int v = 0; v < vectors; v++) sums[v] = add(sums[v], load(row + v * AZUL_LANES));
}

TARGET static inline void clear(Vector *sums, int vectors) {
    UNROLLED for (int v = 0; v < vectors; v++) sums[v] = splat(0);
}

TARGET static inline void store_all(int16_t *to, const Vector *sums, int vectors) {
    UNROLLED for (int v = 0; v < vectors; v++) store(to + v * AZUL_LANES, sums[v]);
}

// Most units are at zero after the ReLU, so the rest are listed, and only they are multiplied.
typedef struct {
    int16_t values[3 * AZUL_MAX_WIDTH];  // the hidden layer, the colour towers' sum, the second layer
    uint16_t active[3 * AZUL_MAX_WIDTH];
    int count, active_count;
} Units;

TARGET static inline void append_units(Units *units, const Vector *sums, int vectors) {
    int active_count = units->active_count;
    store_all(units->values + units->count, sums, vectors);
    UNROLLED for (int v = 0; v < vectors; v += 4) {
        uint64_t left = positive_lanes(sums[v], sums[v + 1]);
        if (v + 2 < vectors) left |= (uint64_t)positive_lanes(sums[v + 2], sums[v + 3]) << 32;
        for (; left; left &= left - 1)
            units->active[active_count++] = units->count + v * AZUL_LANES + __builtin_ctzll(left);
    }
    units->count += vectors * AZUL_LANES;
    units->active_count = active_count;
}

TARGET static inline void add_products_of(Vector *sums, const Units *units, int active_count,
                                          const int16_t *rows, int width) {
    for (int i = 0; i < active_count; i++) {
        Vector activation = splat(units->values[units->active[i]]);
        const int16_t *row = rows + units->active[i] * width;
        UNROLLED for (int v = 0; v < BLOCK_VECTORS; v++)
            sums[v] = add(sums[v], scale(activation, load(row + v * AZUL_LANES)));
    }
}

TARGET static inline void hidden_layer(const AzulLayers *layers, const AzulBoardInputs *inputs,
                                       Units *units) {
    for (int first = 0; first < layers->hidden_units; first += AZUL_BLOCK) {
        Vector sums[BLOCK_VECTORS];
        clear(sums, BLOCK_VECTORS);
        for (int i = 0; i < inputs->count; i++)
            add_row(sums, layers->board + inputs->board[i] * layers->hidden_units + first,
                    BLOCK_VECTORS);
        append_units(units, sums, BLOCK_VECTORS);
    }
}

// One small ReLU layer for each colour, with the same weights. Their sum joins the board's units.
TARGET static inline void color_towers(const AzulLayers *layers, const AzulBoardInputs *inputs,
                                       int16_t towers[5][AZUL_MAX_WIDTH], Units *units) {
    for (int first = 0; first < layers->color_units; first += AZUL_COLOR_STEP) {
        Vector total[STEP_VECTORS], sums[STEP_VECTORS];
        clear(total, STEP_VECTORS);
        for (int color = 0; color < 5; color++) {
            clear(sums, STEP_VECTORS);
            UNROLLED for (int slot = 0; slot < AZUL_BOARD_COLOR_SLOTS; slot++)
                add_row(sums, layers->color_tower + inputs->colors[color][slot] * layers->color_units + first,
                        STEP_VECTORS);
            UNROLLED for (int v = 0; v < STEP_VECTORS; v++) {
                sums[v] = greater(sums[v], splat(0));
                total[v] = add(total[v], sums[v]);
            }
            store_all(towers[color] + first, sums, STEP_VECTORS);
        }
        append_units(units, total, STEP_VECTORS);
    }
}

TARGET static inline void second_layer(const AzulLayers *layers, Units *units) {
    int inputs = units->active_count;
    for (int first = 0; first < layers->second_units; first += AZUL_BLOCK) {
        Vector sums[BLOCK_VECTORS];
        clear(sums, BLOCK_VECTORS);
        add_row(sums, layers->second_bias + first, BLOCK_VECTORS);
        add_products_of(sums, units, inputs, layers->second + first, layers->second_units);
        append_units(units, sums, BLOCK_VECTORS);
    }
}

TARGET static void tower(const AzulLayers *layers, const AzulBoardInputs *inputs, int seat,
                         int16_t *share) {
    int16_t towers[5][AZUL_MAX_WIDTH];
    Units units;
    units.count = units.active_count = 0;
    hidden_layer(layers, inputs, &units);
    color_towers(layers, inputs, towers, &units);
    second_layer(layers, &units);

    for (int block = 0; block < layers->mix_blocks; block++) {
        int part = seat * layers->mix_blocks + block;
        const int16_t *color_rows = layers->board_color + part * layers->board_color_rows * AZUL_LANES;
        Vector sums[BLOCK_VECTORS];
        clear(sums, BLOCK_VECTORS);
        UNROLLED for (int color = 0; color < 5; color++)
            UNROLLED for (int slot = 0; slot < AZUL_BOARD_COLOR_SLOTS; slot++)
                add_row(sums + color, color_rows + inputs->colors[color][slot] * AZUL_LANES, 1);
        for (int unit = 0; unit < layers->color_units; unit++) {
            Vector row = load(layers->color_to_mix + (part * layers->color_units + unit) * AZUL_LANES);
            UNROLLED for (int color = 0; color < 5; color++)
                sums[color] = add(sums[color], scale(splat(towers[color][unit]), row));
        }
        add_products_of(sums, &units, units.active_count,
                        layers->to_mix + part * units.count * AZUL_BLOCK, AZUL_BLOCK);
        store_all(share + block * AZUL_BLOCK, sums, BLOCK_VECTORS);
    }
}

TARGET static inline __attribute__((always_inline)) void
sum_context(const AzulLayers *layers, const uint16_t *slots, int count, int block, Vector *sums) {
    const int16_t *rows = layers->context + block * layers->context_rows * AZUL_CONTEXT;
    Vector context[CONTEXT_VECTORS];
    UNROLLED for (int v = 0; v < CONTEXT_VECTORS; v++)
        context[v] = load(rows + slots[0] * AZUL_CONTEXT + v * AZUL_LANES);
    UNROLLED for (int i = 1; i < count; i++)
        add_row(context, rows + slots[i] * AZUL_CONTEXT, CONTEXT_VECTORS);
    UNROLLED for (int color = 0; color < 5; color++) sums[color] = context[0];
    UNROLLED for (int v = 0; v < SHARED_VECTORS; v++) sums[5 + v] = context[1 + v];
}

TARGET static inline __attribute__((always_inline)) void
merge_for(const AzulLayers *layers, const AzulTableInputs *inputs, const int16_t *const *shares,
          int players, int16_t *merged) {
    for (int block = 0; block < layers->mix_blocks; block++) {
        Vector sums[BLOCK_VECTORS];
        sum_context(layers, inputs->context + AZUL_LATE_CONTEXT_SLOTS,
                    2 * players + 1 - AZUL_LATE_CONTEXT_SLOTS, block, sums);
        UNROLLED for (int seat = 0; seat < players - 1; seat++)
            add_row(sums, shares[seat] + block * AZUL_BLOCK, BLOCK_VECTORS);
        store_all(merged + block * AZUL_BLOCK, sums, BLOCK_VECTORS);
    }
}

// A constant count of players unrolls every loop.
TARGET static void merge(const AzulLayers *layers, const AzulTableInputs *inputs,
                         const int16_t *const *shares, int players, int16_t *merged) {
    if (players == 3) merge_for(layers, inputs, shares, 3, merged);
    else merge_for(layers, inputs, shares, 4, merged);
}

// Like a row of the context, but its colour part goes to that colour alone.
TARGET static inline __attribute__((always_inline)) void
add_reach(const AzulLayers *layers, const AzulTableInputs *inputs, const int16_t *const *shares,
          int players, int block, int blocks, Vector *sums) {
    const int16_t *table = layers->reach + block * AZUL_SEATS * AZUL_REACH_ROWS * AZUL_CONTEXT;
    UNROLLED for (int color = 0; color < 5; color++)
        UNROLLED for (int seat = 0; seat < players; seat++) {
            const void *reach = shares[seat] + blocks * AZUL_BLOCK;
            size_t rows[2];
            azul_reach_rows(reach, color, inputs->amounts[color], rows);
            UNROLLED for (int i = 0; i < 2; i++) {
                const int16_t *row = table + (seat * AZUL_REACH_ROWS + rows[i]) * AZUL_CONTEXT;
                add_row(sums + color, row, 1);
                add_row(sums + 5, row + AZUL_LANES, SHARED_VECTORS);
            }
        }
}

TARGET static inline __attribute__((always_inline)) void
mix_block(const AzulLayers *layers, const AzulTableInputs *inputs, const int16_t *others,
          const int16_t *const *shares, int players, int block, int blocks, Vector *sums) {
    const int16_t *color_rows = layers->table_color + block * layers->table_color_rows * AZUL_LANES;
    sum_context(layers, inputs->context, AZUL_LATE_CONTEXT_SLOTS, block, sums);
    UNROLLED for (int color = 0; color < 5; color++)
        UNROLLED for (int slot = 0; slot < AZUL_TABLE_COLOR_SLOTS; slot++)
            add_row(sums + color, color_rows + inputs->colors[color][slot] * AZUL_LANES, 1);
    add_row(sums, others + block * AZUL_BLOCK, BLOCK_VECTORS);
    add_row(sums, shares[players - 1] + block * AZUL_BLOCK, BLOCK_VECTORS);
    if (layers->reach) add_reach(layers, inputs, shares, players, block, blocks, sums);
    UNROLLED for (int v = 0; v < BLOCK_VECTORS; v++) {
        Vector clipped = lesser(greater(sums[v], splat(0)), splat(AZUL_CEILING));
        Vector doubled = add(clipped, clipped);
        sums[v] = scale(doubled, doubled);
    }
}

TARGET static inline __attribute__((always_inline)) void
mix_for(const AzulLayers *layers, const AzulTableInputs *inputs, const int16_t *others,
        const int16_t *const *shares, int players, int blocks, int head, int32_t *outputs) {
    Sums products[AZUL_SEATS] = {no_sums(), no_sums(), no_sums(), no_sums()};
    for (int block = 0; block < blocks; block++) {
        const int16_t *rows = layers->head + (head * blocks + block) * AZUL_SEATS * AZUL_BLOCK;
        Vector units[BLOCK_VECTORS];
        mix_block(layers, inputs, others, shares, players, block, blocks, units);
        UNROLLED for (int output = 0; output < players; output++)
            UNROLLED for (int v = 0; v < BLOCK_VECTORS; v++)
                products[output] = add_products(products[output], units[v],
                                                load(rows + output * AZUL_BLOCK + v * AZUL_LANES));
    }
    UNROLLED for (int output = 0; output < players; output++) outputs[output] = total(products[output]);
}

TARGET static __attribute__((noinline)) void
mix_wide(const AzulLayers *layers, const AzulTableInputs *inputs, const int16_t *others,
         const int16_t *const *shares, int players, int head, int32_t *outputs) {
    int blocks = layers->mix_blocks;
    if (players == 2) mix_for(layers, inputs, others, shares, 2, blocks, head, outputs);
    else if (players == 3) mix_for(layers, inputs, others, shares, 3, blocks, head, outputs);
    else mix_for(layers, inputs, others, shares, 4, blocks, head, outputs);
}

// Compilers keep the addresses in registers only if there is no loop over blocks.
TARGET static void mix(const AzulLayers *layers, const AzulTableInputs *inputs, const int16_t *others,
                       const int16_t *const *shares, int players, int head, int32_t *outputs) {
    if (layers->mix_blocks > 1) mix_wide(layers, inputs, others, shares, players, head, outputs);
    else if (players == 2) mix_for(layers, inputs, others, shares, 2, 1, head, outputs);
    else if (players == 3) mix_for(layers, inputs, others, shares, 3, 1, head, outputs);
    else mix_for(layers, inputs, others, shares, 4, 1, head, outputs);
}
