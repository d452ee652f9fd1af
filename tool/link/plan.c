#include "link/plan.h"

#include "link/split.h"
#include "link/stack.h"

#include <string.h>

enum { FILL_BYTES = 6, USUAL_FILLS = 8, ROOM_FILLS = 24, VECTOR_BYTES = 257 };

/* What an area's name says of it. The linker runs joined areas together, as start-up or malloc
 * needs, or to keep small variables from scattering. */
static const struct AreaRule {
    const char *name, *joined, *label;
    int32_t heat, align;
} AREA_RULES[] = {
    {"_INITIALIZED", "_INITIALIZED", "variables with first values", 50, 0},
    {"_INITIALIZER", "_INITIALIZER", "first values", 0, 0},
    {"_GSINIT", "_GSINIT", "first values of static locals", 0, 0},
    {"_HEAP", "_HEAP", "heap", 20, 0},
    {"_HEAP_END", "_HEAP", "heap", 20, 0},
    {"_DATA", "_DATA", "small variables", 65, 0},
    {"_FAST", NULL, NULL, 100, 0},
    {"_ALIGNED", NULL, NULL, 60, 256},
    {"_COLD", NULL, NULL, 0, 0},
    {"_BOOT", NULL, NULL, 0, 0},
    {NULL, NULL, NULL, 55, 0},
};

static const char *const OWNERS[] = {[FROM_GAME] = "game",
                                     [FROM_ASSETS] = "tables",
                                     [FROM_ENGINE] = "engine",
                                     [FROM_C_LIBRARY] = "C library"};

static Piece piece_for(const Target *target, const Area *area, const struct AreaRule *rule) {
    const Origin origin = area->module->origin;
    const char *symbol = area->first_symbol ? split_symbol(area->first_symbol) : area->module->name;
    Piece piece = {.label = rule->label ? rule->label : symbol,
                   .owner = OWNERS[origin],
                   .place = g_str_equal(area->name, "_FAST") ? PLACE_FAST : PLACE_FIXED,
                   .content = area->filled ? CONTENT_LOADED : CONTENT_ZEROS,
                   .heat = rule->heat,
                   .align = rule->align,
                   .fixed = MAX(area->address, 0)};
    if (origin == FROM_GAME || (origin == FROM_ASSETS && !rule->name)) {
        /* Code is fetched at every step and data only now and then. */
        const bool code = split_frame(area->name) > 0;
        piece.heat = rule->name ? rule->heat : code ? 45 : area->size < 1024 ? 35 : 25;
        piece.place = origin == FROM_ASSETS && area->size < 256 ? PLACE_FIXED : PLACE_MAIN;
    }
    /* Small variables are there for a debugger to read, whichever bank is mapped. */
    if (g_str_equal(area->name, "_INITIALIZED") || g_str_equal(area->name, "_DATA"))
        piece.place = PLACE_FIXED;
    if (g_str_equal(area->name, "_BOOT"))
        piece.content = CONTENT_BOOT;
    if (g_str_equal(area->name, "_ENTRY"))
        piece.fixed = target->entry;
    if (g_str_equal(area->name, "_INTERRUPT"))
        piece.fixed = target->handler;
    return piece;
}

static Piece *find_area(GArray *pieces, const char *area) {
    for (guint i = 0; i < pieces->len; i++)
        if (g_str_equal(g_array_index(pieces, Piece, i).area, area))
            return &g_array_index(pieces, Piece, i);
    return NULL;
}

static void add_area(const Target *target, GArray *pieces, Area *area) {
    const struct AreaRule *rule = AREA_RULES;
    while (rule->name && !g_str_equal(rule->name, area->name))
        rule++;
    const bool variables = g_str_equal(area->name, "_DATA");
    const bool joined =
        rule->joined && !(variables && area->module->origin >= FROM_ENGINE && area->size >= 64);
    if (joined)
        g_snprintf(area->linked_as, sizeof area->linked_as, variables ? "%s%d" : "%s", rule->joined,
                   area->module->origin);
    else
        g_snprintf(area->linked_as, sizeof area->linked_as, area->size ? "A%u" : "_UNUSED",
                   pieces->len);
    if (!area->size)
        return;
    Piece *piece = joined ? find_area(pieces, area->linked_as) : NULL;
    if (!piece) {
        Piece fresh = piece_for(target, area, rule);
        if (area->address < 0)
            g_strlcpy(fresh.area, area->linked_as, sizeof fresh.area);
        piece = &g_array_index(g_array_append_val(pieces, fresh), Piece, pieces->len - 1);
    }
    piece->size += area->size;
}

static void add_piece(GArray *pieces, Piece piece) {
    g_array_append_val(pieces, piece);
}

static void add_system(const Program *program, GArray *pieces, int32_t fills) {
    const Target *target = program->target;
    add_piece(pieces, (Piece){"b80_vectors", "engine", .content = CONTENT_SCRATCH,
                              .size = VECTOR_BYTES, .fixed = target->vectors});
    add_piece(pieces,
              (Piece){"b80_stack", "stack", .place = PLACE_FIXED, .content = CONTENT_SCRATCH,
                      .heat = 101, .size = stack_for_game(program)});
    add_piece(pieces, (Piece){"b80_tick_stack", "stack", .place = PLACE_FAST,
                              .content = CONTENT_SCRATCH, .size = stack_for_ticks(program)});
    add_piece(pieces,
              (Piece){"b80_fills", "engine", "FILLS", PLACE_FIXED, .size = fills * FILL_BYTES + 1});
    if (program->two_pages && target->banked)
        add_piece(pieces, (Piece){"b80_second_page", "second screen", .content = CONTENT_SCRATCH,
                                  .size = target_page_bytes(target), .fixed = target->pages[1],
                                  .fixed_bank = target->second_bank});
}

static GArray *cut(Program *program, bool spill, int32_t fills) {
    program_trace(program, spill);
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    for (guint i = 0; i < program->blocks->len; i++) {
        const Block *block = program->blocks->pdata[i];
        Piece piece = {block->spec.label,
                       block->spec.owner,
                       .place = block->spec.place,
                       .content = z80_is_blank(block->z) ? CONTENT_ZEROS : CONTENT_LOADED,
                       .heat = block->spec.heat,
                       .align = block->spec.align,
                       .size = z80_size(block->z)};
        g_snprintf(piece.area, sizeof piece.area, "B%u", i);
        add_piece(pieces, piece);
    }
    for (guint i = 0; i < program->modules->len; i++) {
        const GPtrArray *areas = ((Module *)program->modules->pdata[i])->areas;
        for (guint j = 0; j < areas->len; j++)
            if (((Area *)areas->pdata[j])->live)
                add_area(program->target, pieces, areas->pdata[j]);
    }
    add_system(program, pieces, fills);
    return pieces;
}

static void add_fill(GArray *fills, Fill fill) {
    g_array_append_val(fills, fill);
}

static GArray *find_fills(const Program *program, const GArray *pieces) {
    const Target *target = program->target;
    GArray *fills = g_array_new(FALSE, FALSE, sizeof(Fill));
    const int32_t bitmap = target->width * target->height / 8;
    for (int32_t page = 0; page <= program->two_pages; page++) {
        const int32_t bank = page ? target->second_bank : 0;
        if (target->layout == SCREEN_SPECTRUM) /* black ink on white paper */
            add_fill(fills, (Fill){bank, target->pages[page] + bitmap, bitmap / 8, 0x38});
        add_fill(fills, (Fill){bank, target->pages[page], bitmap, 0});
    }
    add_fill(fills, (Fill){0, target->vectors, VECTOR_BYTES, target->handler & 0xFF});

    g_autoptr(GPtrArray) order = pieces_in_order(pieces);
    const Piece *before = NULL;
    for (guint i = 0; i < order->len; i++) {
        const Piece *piece = order->pdata[i];
        if (piece->content == CONTENT_ZEROS && piece->size) {
            if (!before || before->content != CONTENT_ZEROS || before->region != piece->region ||
                piece->address - before->address - before->size > 256)
                add_fill(fills, (Fill){MAX(piece->region->bank, 0), piece->address, 0, 0});
            Fill *fill = &g_array_index(fills, Fill, fills->len - 1);
            fill->size = piece->address + piece->size - fill->address;
        }
        before = piece->size ? piece : before;
    }
    return fills;
}

/* The list of fills is itself a piece, so it grows until the layout needs no more of them. */
static Plan *try_plan(Program *program, bool spill) {
    for (int32_t room = USUAL_FILLS;;) {
        g_autoptr(Plan) plan = g_new(Plan, 1);
        plan->pieces = cut(program, spill, room);
        plan->spills = spill;
        plan->fits = layout(program->target, plan->pieces, spill);
        plan->fills = find_fills(program, plan->pieces);
        if (!plan->fits || (int32_t)plan->fills->len <= room)
            return g_steal_pointer(&plan);
        room = (int32_t)plan->fills->len;
    }
}

static bool can_spill(const Program *program) {
    return g_hash_table_contains(program->definitions, "b80_load_group");
}

Plan *plan_new(Program *program) {
    g_autoptr(Plan) plan = try_plan(program, false);
    return plan->fits || !can_spill(program) ? g_steal_pointer(&plan) : try_plan(program, true);
}

void plan_free(Plan *plan) {
    if (!plan)
        return;
    g_array_unref(plan->pieces);
    g_array_unref(plan->fills);
    g_free(plan);
}

const Piece *plan_find(const Plan *plan, const char *label) {
    for (guint i = 0; i < plan->pieces->len; i++)
        if (g_str_equal(g_array_index(plan->pieces, Piece, i).label, label))
            return &g_array_index(plan->pieces, Piece, i);
    return NULL;
}

/* -1 when the program does not fit as it is. */
static int32_t search_room(Program *program, Place place, bool spill) {
    g_autoptr(GArray) pieces = cut(program, spill, ROOM_FILLS);
    add_piece(pieces, (Piece){"", "", .place = place, .heat = 99});
    int32_t fits = -1, too_big = 0x10000;
    while (too_big - fits > 1) {
        const int32_t size = (fits + too_big + 1) / 2;
        g_array_index(pieces, Piece, pieces->len - 1).size = size;
        *(layout(program->target, pieces, spill) ? &fits : &too_big) = size;
    }
    return fits;
}

int32_t plan_room(Program *program, Place place, bool most) {
    int32_t room = search_room(program, place, most && can_spill(program));
    if (room < 0 && !most && can_spill(program))
        room = search_room(program, place, true);
    return MAX(room, 0);
}
