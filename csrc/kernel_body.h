// The network, written once over the vector operations that each kernel_*.c defines first:
// Vector (16 lanes of int16), load, store, splat, add (saturating), lesser, greater,
// scale (the rounded product over 2**15), positive_lanes (two vectors to 32 bits),
// and Sums with no_sums, add_products and total (wrapping at 32 bits).

#define UNROLLED _Pragma("GCC unroll 16")

enum {
    HIDDEN_VECTORS = AZUL_HIDDEN / AZUL_LANES,
    MIX_VECTORS = AZUL_MIX / AZUL_LANES,
    COLOR_VECTORS = AZUL_COLOR_UNITS / AZUL_LANES,
    SHARED_VECTORS = AZUL_SHARED_UNITS / AZUL_LANES,
    CONTEXT_VECTORS = AZUL_CONTEXT / AZUL_LANES,
};

TARGET static inline void add_row(Vector *sums, const int16_t *row, int vectors) {
    UNROLLED for (int v = 0; v < vectors; v++) sums[v] = add(sums[v], load(row + v * AZUL_LANES));
}

TARGET static inline void clear(Vector *sums, int vectors) {
    UNROLLED for (int v = 0; v < vectors; v++) sums[v] = splat(0);
}

TARGET static void tower(const AzulBoardInputs *inputs, const int16_t *board_rows,
                         const int16_t *hidden_rows, const int16_t *color_rows, int16_t *share) {
    Vector hidden[HIDDEN_VECTORS];
    clear(hidden, HIDDEN_VECTORS);
    for (int i = 0; i < inputs->count; i++)
        add_row(hidden, board_rows + inputs->board[i] * AZUL_HIDDEN, HIDDEN_VECTORS);

    int16_t units[AZUL_HIDDEN];
    uint64_t active[AZUL_HIDDEN / 64] = {0};
    UNROLLED for (int v = 0; v < HIDDEN_VECTORS; v += 2) {
        store(units + v * AZUL_LANES, hidden[v]);
        store(units + (v + 1) * AZUL_LANES, hidden[v + 1]);
        active[v / 4] |= (uint64_t)positive_lanes(hidden[v], hidden[v + 1]) << (v % 4 * AZUL_LANES);
    }

    Vector sums[MIX_VECTORS];
    clear(sums, MIX_VECTORS);
    UNROLLED for (int color = 0; color < 5; color++)
        UNROLLED for (int slot = 0; slot < AZUL_BOARD_COLOR_SLOTS; slot++)
            add_row(sums + color * COLOR_VECTORS,
                    color_rows + inputs->colors[color][slot] * AZUL_COLOR_UNITS, COLOR_VECTORS);

    // Most hidden units are at zero after the ReLU, so only the rest are multiplied.
    for (int word = 0; word < AZUL_HIDDEN / 64; word++) {
        for (uint64_t left = active[word]; left; left &= left - 1) {
            int unit = 64 * word + __builtin_ctzll(left);
            Vector activation = splat(units[unit]);
            const int16_t *row = hidden_rows + unit * AZUL_MIX;
            UNROLLED for (int v = 0; v < MIX_VECTORS; v++)
                sums[v] = add(sums[v], scale(activation, load(row + v * AZUL_LANES)));
        }
    }
    UNROLLED for (int v = 0; v < MIX_VECTORS; v++) store(share + v * AZUL_LANES, sums[v]);
}

TARGET static void mix(const AzulTableInputs *inputs, const int16_t *const *shares, int players,
                       const int16_t *context_rows, const int16_t *color_rows,
                       const int16_t *head, int32_t *outputs) {
    Vector context[CONTEXT_VECTORS];
    clear(context, CONTEXT_VECTORS);
    for (int i = 0; i < inputs->count; i++)
        add_row(context, context_rows + inputs->context[i] * AZUL_CONTEXT, CONTEXT_VECTORS);

    Vector sums[MIX_VECTORS];
    UNROLLED for (int color = 0; color < 5; color++) {
        Vector *color_sums = sums + color * COLOR_VECTORS;
        UNROLLED for (int v = 0; v < COLOR_VECTORS; v++) color_sums[v] = context[v];
        UNROLLED for (int slot = 0; slot < AZUL_TABLE_COLOR_SLOTS; slot++)
            add_row(color_sums, color_rows + inputs->colors[color][slot] * AZUL_COLOR_UNITS,
                    COLOR_VECTORS);
    }
    UNROLLED for (int v = 0; v < SHARED_VECTORS; v++)
        sums[5 * COLOR_VECTORS + v] = context[COLOR_VECTORS + v];
    for (int seat = 0; seat < players; seat++) add_row(sums, shares[seat], MIX_VECTORS);

    UNROLLED for (int v = 0; v < MIX_VECTORS; v++) {
        Vector clipped = lesser(greater(sums[v], splat(0)), splat(AZUL_CEILING));
        Vector doubled = add(clipped, clipped);
        sums[v] = scale(doubled, doubled);
    }
    for (int output = 0; output < players; output++) {
        Sums products = no_sums();
        UNROLLED for (int v = 0; v < MIX_VECTORS; v++)
            products = add_products(products, sums[v],
                                    load(head + output * AZUL_MIX + v * AZUL_LANES));
        outputs[output] = total(products);
    }
}
