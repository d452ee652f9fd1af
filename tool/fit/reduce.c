#include "fit/reduce.h"

#include "import/options.h"

#include <string.h>

enum {
    MOST_TO_REDUCE = 1 << 16, /* a level with more is far beyond any machine's memory */
    FAR = 1 << 12,            /* the distance between cells of different kinds */
    RAREST_SHOWN = 8,
};

typedef struct {
    uint64_t bits;
    uint8_t attribute, kind;
    uint32_t uses;
    uint32_t nearest; /* among those kept so far */
    int32_t distance;
} Candidate;

static int32_t count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* Pixels that look different, with those whose colour has changed counted for more. */
static int32_t distance(const Candidate *a, const Candidate *b) {
    if (a->kind != b->kind)
        return FAR;
    uint8_t colours = a->attribute ^ b->attribute;
    uint64_t recoloured = (colours & 0x07 ? a->bits : 0) | (colours & 0x78 ? ~a->bits : 0);
    return 1 + count_bits(a->bits ^ b->bits) + (recoloured ? count_bits(recoloured) : 0);
}

/* Keeps one cell, and returns the one whose loss would now cost most. */
static uint32_t keep(Candidate *all, uint32_t count, uint32_t kept) {
    uint32_t worst = kept;
    int64_t highest = 0;
    all[kept].distance = 0;
    all[kept].nearest = kept;
    for (uint32_t i = 0; i < count; i++) {
        int32_t apart = distance(&all[i], &all[kept]);
        if (apart < all[i].distance) {
            all[i].distance = apart;
            all[i].nearest = kept;
        }
        int64_t cost = all[i].distance == FAR
                           ? INT64_MAX
                           : (int64_t)all[i].uses * all[i].distance * all[i].distance;
        if (cost > highest) {
            highest = cost;
            worst = i;
        }
    }
    return worst;
}

static void renumber(Level *level, const Candidate *all) {
    g_autofree uint32_t *numbers = g_new(uint32_t, level->cells->len);
    uint32_t count = 0;
    for (uint32_t i = 0; i < level->cells->len; i++)
        if (all[i].nearest == i) {
            g_array_index(level->cells, Cell, count) = g_array_index(level->cells, Cell, i);
            numbers[i] = count++;
        }
    g_array_set_size(level->cells, count);
    for (size_t i = 0; i < (size_t)level->columns * (size_t)level->rows; i++) {
        level->changed[i] |= all[level->grid[i]].distance > 0;
        level->grid[i] = numbers[all[level->grid[i]].nearest];
    }
    for (guint i = 0; i < level->stamps->len; i++) {
        Stamp *stamp = &g_array_index(level->stamps, Stamp, i);
        for (int32_t j = 0; j < stamp->columns * stamp->rows; j++)
            stamp->grid[j] = numbers[all[stamp->grid[j]].nearest];
    }
}

void level_reduce(Level *level, const bool *fixed, int32_t most) {
    uint32_t count = level->cells->len, next = 0;
    if (count <= (uint32_t)most || count > MOST_TO_REDUCE)
        return;
    g_autofree Candidate *all = g_new(Candidate, count);
    for (uint32_t i = 0; i < count; i++) {
        const Cell *cell = &g_array_index(level->cells, Cell, i);
        all[i] = (Candidate){.attribute = cell->attribute,
                             .kind = cell->kind,
                             .uses = 1,
                             .nearest = i,
                             .distance = FAR};
        memcpy(&all[i].bits, cell->bits, sizeof cell->bits);
        most -= fixed[i];
    }
    if (most < 0)
        return;
    for (size_t i = 0; i < (size_t)level->columns * (size_t)level->rows; i++)
        all[level->grid[i]].uses++;
    for (uint32_t i = 0; i < count; i++)
        if (fixed[i] && !g_array_index(level->cells, Cell, i).sequence)
            next = keep(all, count, i);
        else if (fixed[i]) /* a still cell must not start to move */
            all[i] = (Candidate){.nearest = i, .distance = 0};
    for (; most > 0 || all[next].distance == FAR; most--)
        next = keep(all, count, next);
    renumber(level, all);
}

typedef struct {
    uint32_t cell, uses;
    size_t first; /* in the grid */
} Rarity;

static gint by_rarity(gconstpointer one, gconstpointer other) {
    const Rarity *a = one, *b = other;
    return (a->uses > b->uses) - (a->uses < b->uses);
}

/* Draws the cells side by side, with their places and uses over them. */
static void show_cells(GString *text, const Level *level, const Rarity *rare, guint count) {
    for (int32_t line = -2; line < 8; line++) {
        g_string_append(text, "\n");
        for (guint i = 0; i < count; i++) {
            const Cell *cell = &g_array_index(level->cells, Cell, rare[i].cell);
            char part[32] = "";
            if (line == -2)
                g_snprintf(part, sizeof part, "%zu,%zu", rare[i].first % level->columns * 8,
                           rare[i].first / level->columns * 8);
            else if (line == -1)
                g_snprintf(part, sizeof part, "used %u", rare[i].uses);
            for (int32_t x = 0; x < 8 && line >= 0; x++)
                part[x] = cell->bits[line] & 0x80 >> x ? '#' : '.';
            g_string_append_printf(text, i + 1 < count ? "  %-9s" : "  %s", part);
        }
    }
}

bool level_check_cells(const Level *level, const char *path, GError **error) {
    if (level->cells->len <= LIMIT_CELLS)
        return true;
    g_autoptr(GArray) rarities = g_array_new(FALSE, TRUE, sizeof(Rarity));
    Rarity *all = (Rarity *)g_array_set_size(rarities, level->cells->len)->data;
    for (size_t i = (size_t)level->columns * (size_t)level->rows; i-- > 0;)
        all[level->grid[i]] = (Rarity){level->grid[i], all[level->grid[i]].uses + 1, i};
    g_array_sort(rarities, by_rarity);
    guint unused = 0, once = 0;
    for (guint i = 0; i < rarities->len; i++) {
        unused += all[i].uses == 0;
        once += all[i].uses == 1;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    show_cells(text, level, all + unused, MIN(RAREST_SHOWN, rarities->len - unused));
    return FAIL(error,
                "%s: it has %u different 8x8 cells, %u over the limit of %d; split the map, or "
                "reuse cells in place of the %u that occur once. The rarest, at x,y in pixels:%s",
                path, level->cells->len, level->cells->len - LIMIT_CELLS, LIMIT_CELLS, once,
                text->str);
}
