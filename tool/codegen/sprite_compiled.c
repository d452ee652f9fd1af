/* Compiled sprites. The routine visits only the bytes that change, zigzags from line to line,
 * changes each in the cheapest way, and keeps the most useful constants in spare registers. */
#include "codegen/sprite.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = SPRITE_LARGEST * SPRITE_MOST_COLUMNS, FAR_MOVE = 15 };

/* ---- The ways to change one byte ---- */

/* An instruction with a constant, of which only the bits `care` matter. */
typedef struct {
    const char *start;
    uint8_t value, care;
} Step;

/* Ways to do the same, each of the same number of steps. */
typedef struct {
    int32_t count, steps;
    Step ways[4][2];
} Recipe;

static bool is_one_bit(uint8_t bits) {
    return bits && !(bits & (bits - 1));
}

/* Has no ways where no constant is needed. */
static Recipe recipe_for(Change change) {
    const uint8_t set = change.set;
    const uint8_t clear = change.clear;
    const uint8_t opaque = set | clear;
    if (change.flip && change.flip != 0xFF)
        return (Recipe){1, 1, {{{"xor ", change.flip, 0xFF}}}};
    if (!opaque || is_one_bit(opaque))
        return (Recipe){0};
    if (opaque == 0xFF)
        return (Recipe){1, 1, {{{"ld (hl),", set, 0xFF}}}};
    if (!clear)
        return (Recipe){1, 1, {{{"or ", set, 0xFF}}}};
    if (!set)
        return (Recipe){1, 1, {{{"and ", (uint8_t)~clear, 0xFF}}}};
    /* The first step may do as it likes to the bits that the second decides. */
    return (Recipe){4,
                    2,
                    {{{"and ", (uint8_t)~opaque, (uint8_t)~set}, {"or ", set, 0xFF}},
                     {{"or ", opaque, (uint8_t)~clear}, {"and ", (uint8_t)~clear, 0xFF}},
                     {{"and ", (uint8_t)~opaque, 0xFF}, {"xor ", set, 0xFF}},
                     {{"or ", opaque, 0xFF}, {"xor ", clear, 0xFF}}}};
}

/* ---- Constants in registers ---- */

typedef struct {
    const char *registers; /* the spare ones; the first two are a pair */
    int32_t count;
    uint8_t values[4];
} Constants;

static int32_t find_constant(const Constants *constants, const Step *step) {
    for (int32_t i = 0; i < constants->count; i++)
        if (((constants->values[i] ^ step->value) & step->care) == 0)
            return i;
    return -1;
}

/* Gives how many steps of the best way find their constant in a register. */
static int32_t best_way(const Recipe *recipe, const Constants *constants, int32_t *way) {
    int32_t most = 0;
    *way = 0;
    for (int32_t i = 0; i < recipe->count; i++) {
        int32_t found = 0;
        for (int32_t step = 0; step < recipe->steps; step++)
            found += find_constant(constants, &recipe->ways[i][step]) >= 0;
        if (found > most) {
            most = found;
            *way = i;
        }
    }
    return most;
}

/* Adds to `uses` for each value that, in one more register, would save this recipe a fetch. */
static void count_uses(const Recipe *recipe, const Constants *constants, int32_t uses[256]) {
    int32_t way = 0;
    const int32_t found = best_way(recipe, constants, &way);
    Constants more = *constants;
    uint8_t *value = &more.values[more.count++];
    bool seen[256] = {false};
    for (int32_t i = 0; i < recipe->count * recipe->steps; i++) {
        const Step *step = &recipe->ways[i / recipe->steps][i % recipe->steps];
        const uint8_t loose = (uint8_t)~step->care;
        uint8_t choice = 0;
        do {
            *value = (step->value & step->care) | choice;
            if (!seen[*value])
                uses[*value] += best_way(recipe, &more, &way) - found;
            seen[*value] = true;
            choice = (uint8_t)((choice - loose) & loose);
        } while (choice);
    }
}

static Constants choose_constants(const Change *changes, int32_t count, const char *registers) {
    Constants constants = {.registers = registers};
    while (registers[constants.count]) {
        int32_t uses[256] = {0};
        for (int32_t i = 0; i < count; i++) {
            const Recipe recipe = recipe_for(changes[i]);
            count_uses(&recipe, &constants, uses);
        }
        int32_t best = 0;
        for (int32_t value = 1; value < 256; value++)
            best = uses[value] > uses[best] ? value : best;
        /* A use saves 3 T. A load costs 7, or 3 for the second of a pair. */
        if (uses[best] < (constants.count % 2 ? 2 : 3))
            break;
        constants.values[constants.count++] = (uint8_t)best;
    }
    return constants;
}

static void load_constants(const Constants *constants, Z80 *z) {
    for (int32_t i = 0; i < constants->count; i += 2) {
        const uint8_t *values = &constants->values[i];
        if (i + 1 < constants->count)
            z80(z, "ld %.2s,%d", &constants->registers[i], values[0] << 8 | values[1]);
        else
            z80(z, "ld %c,%d", constants->registers[i], values[0]);
    }
}

static void emit_change(Change change, const Constants *constants, Z80 *z) {
    const Recipe recipe = recipe_for(change);
    const uint8_t opaque = change.set | change.clear;
    if (change.flip == 0xFF)
        z80(z, "ld a,(hl); cpl; ld (hl),a");
    if (is_one_bit(opaque))
        z80(z, "%s %d,(hl)", change.set ? "set" : "res", g_bit_nth_lsf(opaque, -1));
    if (!recipe.count)
        return;
    int32_t way = 0;
    best_way(&recipe, constants, &way);
    if (opaque != 0xFF)
        z80(z, "ld a,(hl)");
    for (const Step *step = recipe.ways[way]; step < recipe.ways[way] + recipe.steps; step++) {
        const int32_t constant = find_constant(constants, step);
        if (constant >= 0)
            z80(z, "%s%c", step->start, constants->registers[constant]);
        else
            z80(z, "%s%d", step->start, step->value);
    }
    if (opaque != 0xFF)
        z80(z, "ld (hl),a");
}

/* ---- The route ---- */

/* A line that has something to draw, from one column to another. */
typedef struct {
    int32_t line, from, to;
} Stroke;

typedef struct {
    const Canvas *canvas;
    int32_t phase, columns;
    Change changes[MOST_BYTES];
    Stroke strokes[SPRITE_LARGEST];
    int32_t stroke_count;
    int32_t line, column; /* where HL is */
} Route;

static bool is_change(Change change) {
    return change.set || change.clear || change.flip;
}

static void find_strokes(Route *route, int32_t height) {
    for (int32_t line = 0; line < height; line++) {
        Stroke stroke = {line, -1, -1};
        for (int32_t column = 0; column < route->columns; column++) {
            if (is_change(route->changes[line * route->columns + column])) {
                stroke.from = stroke.from < 0 ? column : stroke.from;
                stroke.to = column;
            }
        }
        if (stroke.from >= 0)
            route->strokes[route->stroke_count++] = stroke;
    }
}

/* With a known phase, each row of cells is entered at whichever end leaves H nearest to right. */
static void order_rows(Route *route) {
    int32_t at = route->phase;
    for (int32_t first = 0, end = 0; first < route->stroke_count; first = end) {
        Stroke *strokes = route->strokes;
        const int32_t row = (strokes[first].line + route->phase) / 8;
        while (end < route->stroke_count && (strokes[end].line + route->phase) / 8 == row)
            end++;
        const int32_t top = (strokes[first].line + route->phase) % 8;
        const int32_t bottom = (strokes[end - 1].line + route->phase) % 8;
        const bool upwards = abs(bottom - at) < abs(top - at);
        for (int32_t i = first, j = end - 1; upwards && i < j; i++, j--) {
            const Stroke swapped = strokes[i];
            strokes[i] = strokes[j];
            strokes[j] = swapped;
        }
        at = upwards ? top : bottom;
    }
}

static int32_t move_tstates(int32_t distance) {
    return MIN(4 * abs(distance), FAR_MOVE);
}

/* Turns strokes round so that the moves between them take the least time. */
static void choose_directions(Route *route) {
    /* For each stroke and direction, the time of the moves after it, and whether the next turns. */
    int32_t after[SPRITE_LARGEST + 1][2] = {{0}};
    bool turn[SPRITE_LARGEST + 1][2] = {{false}};
    for (int32_t i = route->stroke_count - 1; i >= 0; i--) {
        const Stroke *next = &route->strokes[i];
        for (int32_t turned = 0; turned < 2; turned++) {
            const int32_t at = i == 0 ? 0 : turned ? next[-1].from : next[-1].to;
            const int32_t straight = move_tstates(next->from - at) + after[i + 1][0];
            const int32_t turning = move_tstates(next->to - at) + after[i + 1][1];
            after[i][turned] = MIN(straight, turning);
            turn[i][turned] = turning < straight;
        }
    }
    bool turned = false;
    for (int32_t i = 0; i < route->stroke_count; i++) {
        Stroke *stroke = &route->strokes[i];
        turned = turn[i][turned];
        if (turned)
            *stroke = (Stroke){stroke->line, stroke->to, stroke->from};
    }
}

static void move_register(char name, int32_t distance, Z80 *z) {
    if (move_tstates(distance) == FAR_MOVE)
        z80(z, "ld a,%c; add %d; ld %c,a", name, distance, name);
    else if (distance)
        z80_repeat(z, abs(distance), "%s %c", distance < 0 ? "dec" : "inc", name);
}

static void move_to(Route *route, int32_t line, int32_t column, Z80 *z) {
    const Canvas *canvas = route->canvas;
    if (route->phase != ANY_PHASE) {
        const int32_t from = route->line + route->phase;
        const int32_t to = line + route->phase;
        for (int32_t row = from / 8; row < to / 8; row++) {
            z80(z, "ld a,l; add %d; ld l,a; call c,sprite_next_third",
                canvas->columns + column - route->column);
            route->column = column;
        }
        move_register('h', to % 8 - from % 8, z);
    } else if (line > route->line && canvas->spectrum) {
        z80_repeat(z, line - route->line, "inc h; dec b; call z,%s", canvas_row_hook(canvas));
    } else if (line > route->line) {
        z80_repeat(z, line - route->line, "add hl,de");
    }
    move_register('l', column - route->column, z);
    route->line = line;
    route->column = column;
}

/* In and out: H, moved down 64 lines. Clobbers: AF. */
void sprite_emit_next_third(G_GNUC_UNUSED const Canvas *canvas, Z80 *z) {
    z80(z, "ld a,h; add 8; ld h,a; ret");
}

int32_t sprite_emit_compiled(const Canvas *canvas, const Art *art, Mode mode, int32_t shift,
                             int32_t phase, Z80 *z) {
    Route route = {.canvas = canvas, .phase = phase, .columns = art_columns(art, shift)};
    const int32_t count = route.columns * art->height;
    for (int32_t i = 0; i < count; i++)
        route.changes[i] = art_change(art, mode, shift, i % route.columns, i / route.columns);
    find_strokes(&route, art->height);
    if (phase != ANY_PHASE)
        order_rows(&route);
    choose_directions(&route);

    const char *spare = !canvas->spectrum ? "bc" : phase == ANY_PHASE ? "dec" : "debc";
    const Constants constants = choose_constants(route.changes, count, spare);
    load_constants(&constants, z);
    if (!canvas->spectrum)
        z80(z, "ld de,%d", canvas->columns);
    for (const Stroke *stroke = route.strokes; stroke < route.strokes + route.stroke_count;
         stroke++) {
        const int32_t step = stroke->from <= stroke->to ? 1 : -1;
        for (int32_t column = stroke->from; column != stroke->to + step; column += step) {
            const Change change = route.changes[stroke->line * route.columns + column];
            if (is_change(change)) {
                move_to(&route, stroke->line, column, z);
                emit_change(change, &constants, z);
            }
        }
    }
    z80(z, "ret");
    return route.line + 1;
}
