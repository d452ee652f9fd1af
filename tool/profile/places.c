#include "profile/places.h"

#include "machine/symbols.h"

#include <string.h>

enum { BANKS = 8, BANK_START = 0xC000, ADDRESSES = 0x10000 };

struct Places {
    bool banked;
    GArray *places;
    uint16_t index[BANKS][ADDRESSES]; /* memory that is always mapped counts as bank 0 */
};

typedef struct {
    const char *name;
    int32_t value;
} Symbol;

static int32_t bank_of(const Places *places, int32_t bank, int32_t address) {
    return places->banked && address >= BANK_START ? MAX(bank, 0) % BANKS : 0;
}

/* Of two names for one address, C's comes last and so wins. */
static int compare_symbols(const void *a, const void *b) {
    const Symbol *first = a, *second = b;
    if (first->value != second->value)
        return first->value - second->value;
    int by_language = (first->name[0] == '_') - (second->name[0] == '_');
    return by_language ? by_language : strcmp(first->name, second->name);
}

static const char *c_name(const char *symbol) {
    return symbol + (symbol[0] == '_');
}

static void add_place(Places *places, const GameBlock *block, const char *name, int32_t start) {
    CodePlace place = {
        .name = g_strdup(c_name(name)),
        .asset = strchr(block->owner, ' ') ? g_strdup(block->owner) : NULL,
        .start = (uint16_t)start,
        .in_game = g_str_equal(block->owner, "game"),
    };
    place.waits =
        !place.in_game && (g_str_has_suffix(name, "_wait") || g_str_has_suffix(name, "_idle"));
    for (int32_t at = start; at < MIN(block->address + block->size, ADDRESSES); at++)
        places->index[bank_of(places, block->bank, at)][at] = (uint16_t)places->places->len;
    g_array_append_val(places->places, place);
}

static void add_block(Places *places, const GameBlock *block, const GArray *symbols) {
    add_place(places, block, block->label, block->address);
    for (uint32_t i = 0; i < symbols->len; i++) {
        const Symbol *symbol = &g_array_index(symbols, Symbol, i);
        int32_t address = symbol->value % ADDRESSES;
        int32_t first = block->address + (symbol->name[0] != '_'); /* the block's label is better */
        if (address >= first && address < block->address + block->size &&
            bank_of(places, symbol->value / ADDRESSES, address) ==
                bank_of(places, block->bank, address))
            add_place(places, block, symbol->name, address);
    }
}

static void clear_place(void *place) {
    g_free(((CodePlace *)place)->name);
    g_free(((CodePlace *)place)->asset);
}

Places *places_new(const Game *game) {
    Places *places = g_new0(Places, 1);
    places->banked = game->target->banked;
    places->places = g_array_new(false, false, sizeof(CodePlace));
    g_array_set_clear_func(places->places, clear_place);
    GameBlock outside = {.label = "(outside the program)", .owner = "none"};
    add_place(places, &outside, outside.label, 0);

    g_autoptr(GHashTable) table = symbols_read(game->path);
    g_autoptr(GArray) symbols = g_array_new(false, false, sizeof(Symbol));
    GHashTableIter each;
    g_hash_table_iter_init(&each, table);
    for (void *name, *value; g_hash_table_iter_next(&each, &name, &value);)
        g_array_append_vals(symbols, &(Symbol){name, GPOINTER_TO_INT(value)}, 1);
    g_array_sort(symbols, compare_symbols);
    for (uint32_t i = 0; i < game->blocks->len; i++)
        add_block(places, &g_array_index(game->blocks, GameBlock, i), symbols);
    return places;
}

void places_free(Places *places) {
    g_array_unref(places->places);
    g_free(places);
}

int32_t places_count(const Places *places) {
    return (int32_t)places->places->len;
}

const CodePlace *places_get(const Places *places, int32_t index) {
    return &g_array_index(places->places, CodePlace, index);
}

int32_t places_find(const Places *places, int32_t bank, uint16_t address) {
    return places->index[bank_of(places, bank, address)][address];
}
