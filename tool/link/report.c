#include "link/report.h"

#include <string.h>

enum { BAR_WIDTH = 32, MOST_USERS = 8, LARGE_OBJECT = 1024 };

typedef struct {
    char name[80];
    int32_t bytes;
} User;

/* A number with commas, in a buffer that lasts for the expression. */
#define COMMAS(number) commas(number, (char[16]){0})
static const char *commas(int32_t number, char buffer[16]) {
    g_snprintf(buffer, 16, number < 1000 ? "%d" : "%d,%03d", number < 1000 ? number : number / 1000,
               number % 1000);
    return buffer;
}

static gint by_bytes(gconstpointer a, gconstpointer b) {
    return ((const User *)b)->bytes - ((const User *)a)->bytes;
}

/* The game's own large arrays and functions count apart, as those are what its author can cut. */
static void list_users(GString *out, const Plan *plan, Place place) {
    g_autoptr(GArray) users = g_array_new(FALSE, FALSE, sizeof(User));
    for (guint i = 0; i < plan->pieces->len; i++) {
        const Piece *piece = &g_array_index(plan->pieces, Piece, i);
        if (piece->region && !region_serves(piece->region, place))
            continue;
        const bool apart = piece->size >= LARGE_OBJECT && (g_str_equal(piece->owner, "game") ||
                                                           g_str_equal(piece->owner, "tables"));
        User user = {.bytes = 0};
        g_snprintf(user.name, sizeof user.name, apart ? "%s: %s" : "%s", piece->owner,
                   piece->label + (piece->label[0] == '_'));
        guint at = 0;
        while (at < users->len && !g_str_equal(g_array_index(users, User, at).name, user.name))
            at++;
        if (at == users->len)
            g_array_append_val(users, user);
        g_array_index(users, User, at).bytes += piece->size;
    }
    g_array_sort(users, by_bytes);
    g_string_append(out, "Biggest users\n");
    for (guint i = 0; i < MIN(users->len, MOST_USERS); i++)
        g_string_append_printf(out, "  %7s  %s\n", COMMAS(g_array_index(users, User, i).bytes),
                               g_array_index(users, User, i).name);
}

/* Of the pieces with an owner, or else of those in a region. */
static int32_t bytes_of(const Plan *plan, const Region *region, const char *owner) {
    int32_t bytes = 0;
    for (guint i = 0; i < plan->pieces->len; i++) {
        const Piece *piece = &g_array_index(plan->pieces, Piece, i);
        if (owner ? g_str_equal(piece->owner, owner) : piece->region == region)
            bytes += piece->size;
    }
    return bytes;
}

void report_memory(GString *out, const Target *target, const Plan *plan, bool colour) {
    g_string_append(out, "Memory\n");
    for (const Region *region = target->regions; region->name; region++) {
        const int32_t size = region->end - region->start, used = bytes_of(plan, region, NULL);
        const int32_t marks = (used * BAR_WIDTH + size - 1) / size;
        const char *tint = used * 10 > size * 9 ? "\033[33m" : "\033[32m";
        g_string_append_printf(out, "  %-10s [%s", region->name, colour ? tint : "");
        for (int32_t i = 0; i < BAR_WIDTH; i++)
            g_string_append(g_string_append(out, colour && i == marks ? "\033[0m" : ""),
                            i < marks ? "#" : ".");
        g_string_append_printf(out, "%s] %6s used, %6s free\n", colour ? "\033[0m" : "",
                               COMMAS(used), COMMAS(size - used));
    }
    list_users(out, plan, PLACE_BANKED);
    g_string_append_printf(out, "The engine's code, tables and buffers take %s bytes in all.\n",
                           COMMAS(bytes_of(plan, NULL, "engine")));
}

static const Piece *worst_left_over(const Plan *plan) {
    const Piece *worst = NULL;
    for (guint i = 0; i < plan->pieces->len; i++) {
        const Piece *piece = &g_array_index(plan->pieces, Piece, i);
        if (!piece->region &&
            (!worst || (!worst->fixed && (piece->fixed || piece->size > worst->size))))
            worst = piece;
    }
    return worst;
}

static const char *memory_name(const Target *target, Place place) {
    static const char *const NAMES[] = {[PLACE_FAST] = "uncontended memory",
                                        [PLACE_FIXED] = "memory that is always mapped",
                                        [PLACE_DRAW] = "memory that drawing can reach",
                                        [PLACE_MAIN] = "memory that C can reach",
                                        [PLACE_BANKED] = "memory"};
    return NAMES[place_is_fast(place) ? PLACE_FAST : target->banked ? place : PLACE_BANKED];
}

/* The longest stretch that the pieces placed before this one have left. */
static int32_t widest_gap(const Target *target, const Plan *plan, const Piece *worst) {
    g_autoptr(GPtrArray) order = pieces_in_order(plan->pieces);
    int32_t widest = 0;
    for (const Region *region = target->regions; region->name; region++) {
        int32_t start = place_is_fast(worst->place) ? region->fast_from : region->start;
        for (guint i = 0; region_serves(region, worst->place) && i <= order->len; i++) {
            const Piece *piece = i < order->len ? order->pdata[i] : NULL;
            if (piece &&
                (piece->region != region ||
                 !(piece->fixed || piece->place < worst->place || piece->size >= worst->size)))
                continue;
            const int32_t gap = (piece ? piece->address : region->end) - start;
            widest = MAX(widest, MIN(gap, worst->size - 1));
            start = piece ? piece->address + piece->size : start;
        }
    }
    return widest;
}

void report_overflow(GString *out, const Target *target, const Plan *plan) {
    const Piece *worst = worst_left_over(plan);
    const char *label = worst->label + (worst->label[0] == '_');
    if (worst->fixed) {
        g_string_append_printf(
            out,
            "%s is fixed at 0x%04X, where its %s bytes overlap memory that is "
            "taken or that a game cannot load; remove the __at, and blit80 will place it\n",
            label, worst->fixed, COMMAS(worst->size));
        return;
    }
    const bool fast = place_is_fast(worst->place);
    int32_t limit = 0, needed = 0, widest = 0;
    for (const Region *region = target->regions; region->name; region++) {
        const int32_t size =
            region->end - (fast ? MAX(region->start, region->fast_from) : region->start);
        limit += region_serves(region, worst->place) ? size : 0;
        widest = region_serves(region, worst->place) ? MAX(widest, size) : widest;
    }
    for (guint i = 0; i < plan->pieces->len; i++) {
        const Piece *piece = &g_array_index(plan->pieces, Piece, i);
        if (fast ? place_is_fast(piece->place) || piece->fixed
                 : !piece->region || region_serves(piece->region, worst->place))
            needed += piece->size;
    }
    const int32_t gap = widest_gap(target, plan, worst);
    g_string_append_printf(out, "the game does not fit the %s: ", target->name);
    if (needed > limit)
        g_string_append_printf(
            out, "it needs %s bytes of %s and the limit is %s, which is %s too many\n",
            COMMAS(needed), memory_name(target, worst->place), COMMAS(limit),
            COMMAS(needed - limit));
    else
        g_string_append_printf(
            out,
            "%s needs %s bytes in one piece and the limit for that is %s, which is %s too many\n",
            label, COMMAS(worst->size), COMMAS(gap), COMMAS(MAX(worst->size - gap, 1)));
    list_users(out, plan, worst->place);
    g_string_append(out, "What would help\n");
    if (needed <= limit || worst->size > widest)
        g_string_append_printf(out, "  split %s into smaller parts, or shrink it\n", label);
    g_string_append(out, "  cut the biggest users; an array with first values takes half as much "
                         "when it is const\n");
    if (g_str_equal(target->family, "zx") && !target->banked)
        g_string_append(out, "  build with --target zx128, which has over twice the memory\n");
}
