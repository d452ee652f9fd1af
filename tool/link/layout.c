/* Pieces are placed hottest first, each at the top of the best free span, so that the contended
 * memory at the bottom goes to the coldest. Those that then find no room are pressed: in the next
 * pass they go first, into the memory that is least wanted. */
#include "link/layout.h"

typedef struct {
    const Region *region;
    int32_t start, end;
} Span;

typedef struct {
    const Target *target;
    bool spill;
    GArray *spans; /* Span: what is free */
} Memory;

bool region_serves(const Region *region, Place place) {
    return region->place == PLACE_FIXED || place == PLACE_BANKED ||
           region->place == (place == PLACE_FAST_MAIN ? PLACE_MAIN : place);
}

/* The TI-86's file runs from its entry to its last loaded byte, so those pieces pack low. So does
 * bank 0, where the game's code then shares its addresses with the second screen, and a breakpoint
 * in it is not hit by the code in bank 7. */
static bool packs_low(const Memory *memory, const Region *region, const Piece *piece) {
    if (memory->target->entry)
        return piece_is_loaded(piece);
    return piece->pressed || region->place == PLACE_MAIN;
}

/* Where the piece would lie in the span, or -1. */
static int32_t address_in(const Memory *memory, const Span *span, const Piece *piece) {
    const Region *region = span->region;
    int32_t start = span->start, end = span->end;
    const bool spills = memory->spill && region->load_end == region->start;
    if (piece_is_loaded(piece) && !(spills && piece->content == CONTENT_LOADED))
        end = MIN(end, region->load_end);
    if (piece->fixed) {
        const bool inside = piece->fixed >= start && piece->fixed + piece->size <= end;
        return inside && MAX(region->bank, 0) == piece->fixed_bank ? piece->fixed : -1;
    }
    if (place_is_fast(piece->place))
        start = MAX(start, region->fast_from);
    const int32_t align = MAX(piece->align, 1);
    const int32_t address = packs_low(memory, region, piece) ? (start + align - 1) / align * align
                                                             : (end - piece->size) / align * align;
    const bool fits = address >= start && address + piece->size <= end;
    return fits && region_serves(region, piece->place) ? address : -1;
}

/* Lower is better. Speed counts first for a piece with heat, then leaving room for others. */
static int64_t cost_of(const Memory *memory, const Span *span, const Piece *piece,
                       int32_t address) {
    const Region *region = span->region;
    const bool slow = piece->heat > 0 && !piece->pressed && address < region->fast_from;
    const bool unloaded = region->load_end == region->start;
    const int32_t wanted = region->place == PLACE_FIXED ? 2 + (unloaded == piece_is_loaded(piece))
                                                        : region->place != PLACE_BANKED;
    const int32_t height =
        packs_low(memory, region, piece) ? address : 0x10000 - address - piece->size;
    return (((slow * 4 + wanted) * 16LL + (region - memory->target->regions)) << 17) + height;
}

static bool place(Memory *memory, Piece *piece) {
    guint best = 0;
    int64_t least = G_MAXINT64;
    piece->region = NULL;
    for (guint i = 0; i < memory->spans->len; i++) {
        const Span *span = &g_array_index(memory->spans, Span, i);
        const int32_t address = address_in(memory, span, piece);
        if (address >= 0 && cost_of(memory, span, piece, address) < least) {
            least = cost_of(memory, span, piece, address);
            best = i;
            piece->region = span->region;
            piece->address = address;
        }
    }
    if (!piece->region)
        return false;
    Span *below = &g_array_index(memory->spans, Span, best);
    const Span above = {below->region, piece->address + piece->size, below->end};
    below->end = piece->address;
    if (below->end == below->start)
        g_array_remove_index_fast(memory->spans, best);
    if (above.end > above.start)
        g_array_append_val(memory->spans, above);
    return true;
}

static int32_t urgency(const Piece *piece) {
    if (piece->fixed || piece->content == CONTENT_BOOT)
        return piece->fixed ? 1000 : 900;
    if (place_is_fast(piece->place))
        return piece->place == PLACE_FAST ? 800 : 750;
    if (piece->pressed)
        return piece->place == PLACE_FIXED ? 700 : piece->place == PLACE_BANKED ? 500 : 600;
    return piece->heat;
}

static gint by_urgency(gconstpointer first, gconstpointer second) {
    const Piece *a = *(Piece *const *)first, *b = *(Piece *const *)second;
    if (urgency(a) != urgency(b))
        return urgency(b) - urgency(a);
    return a->align != b->align ? b->align - a->align : b->size - a->size;
}

/* Gives the number of pieces left over, and presses them. */
static int32_t place_all(Memory *memory, GPtrArray *order, bool *pressed_more) {
    g_array_set_size(memory->spans, 0);
    for (const Region *region = memory->target->regions; region->name; region++) {
        const Span span = {region, region->start, region->end};
        g_array_append_val(memory->spans, span);
    }
    g_ptr_array_sort(order, by_urgency);
    int32_t left = 0;
    *pressed_more = false;
    for (guint i = 0; i < order->len; i++) {
        Piece *piece = order->pdata[i];
        if (!place(memory, piece)) {
            left++;
            *pressed_more |= !piece->pressed;
            piece->pressed = true;
        }
    }
    return left;
}

bool layout(const Target *target, GArray *pieces, bool spill) {
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(Span));
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    Memory memory = {target, spill, spans};
    for (guint i = 0; i < pieces->len; i++) {
        g_array_index(pieces, Piece, i).pressed = false;
        g_ptr_array_add(order, &g_array_index(pieces, Piece, i));
    }
    for (bool pressed_more = true; pressed_more;)
        if (!place_all(&memory, order, &pressed_more))
            return true;
    /* The last resort is to pack by size alone. */
    for (guint i = 0; i < pieces->len; i++)
        g_array_index(pieces, Piece, i).pressed = true;
    bool unused = false;
    return !place_all(&memory, order, &unused);
}

static gint by_address(gconstpointer first, gconstpointer second) {
    const Piece *a = *(Piece *const *)first, *b = *(Piece *const *)second;
    return a->region->bank != b->region->bank ? a->region->bank - b->region->bank
                                              : a->address - b->address;
}

GPtrArray *pieces_in_order(const GArray *pieces) {
    GPtrArray *order = g_ptr_array_new();
    for (guint i = 0; i < pieces->len; i++)
        if (g_array_index(pieces, Piece, i).region)
            g_ptr_array_add(order, &g_array_index(pieces, Piece, i));
    g_ptr_array_sort(order, by_address);
    return order;
}
