/* The map is cut into patches, equal patches are fitted once, and the results become cells. */
#include "fit/level_fit.h"

#include "base/colour.h"
#include "base/identifier.h"
#include "fit/clocks.h"
#include "fit/kinds.h"
#include "fit/reduce.h"
#include "import/document.h"
#include "import/map_draw.h"

#include <string.h>

enum {
    LIMIT_ANIMATED = 1 << 22, /* frames, over all the places that are animated */
    LIMIT_SEQUENCES = 0xFFFF,
    LARGEST_STAMP = 64,
};

/* One place before fitting: still, or a film. */
typedef struct {
    uint32_t patch;
    uint32_t film; /* 0, or 1 + its index in Fitter.films */
    uint32_t kind;
} Source;

typedef struct {
    const Map *map;
    Level *level;
    Colour background; /* its alpha is a PIXEL_ value */
    Pool *patches;
    Pool *sources;
    /* GBytes of uint32_t: an index in Level.timings, then the patch of each frame. */
    GPtrArray *films;
    GHashTable *film_numbers;
    guint cells_before; /* they were reduced */
} Fitter;

static void sequence_clear(void *sequence) {
    g_array_unref(((Sequence *)sequence)->frames);
}

static void stamp_clear(void *data) {
    Stamp *stamp = data;
    g_free(stamp->name);
    g_free(stamp->grid);
}

static Level *level_new(const Map *map) {
    Level *level = g_new(Level, 1);
    *level = (Level){.width = map->width,
                     .height = map->height,
                     .tile_width = map->tile_width,
                     .tile_height = map->tile_height,
                     .columns = (map->width + 7) / 8,
                     .rows = (map->height + 7) / 8,
                     .sequences = g_array_new(FALSE, FALSE, sizeof(Sequence)),
                     .timings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                     .stamps = g_array_new(FALSE, FALSE, sizeof(Stamp))};
    level->grid = g_new(uint32_t, (size_t)level->columns * (size_t)level->rows);
    level->changed = g_new(uint8_t, (size_t)level->columns * (size_t)level->rows);
    g_array_set_clear_func(level->sequences, sequence_clear);
    g_array_set_clear_func(level->stamps, stamp_clear);
    return level;
}

void level_free(Level *level) {
    if (!level)
        return;
    g_clear_pointer(&level->cells, g_array_unref);
    g_array_unref(level->sequences);
    g_ptr_array_unref(level->timings);
    g_array_unref(level->stamps);
    g_free(level->name);
    g_free(level->grid);
    g_free(level->changed);
    g_free(level->note);
    g_free(level);
}

/* The number of the patch at x in `part`, of which `width` and `height` lie inside the art. */
static uint32_t cut(Fitter *fitter, const Picture *part, int32_t x, int32_t width, int32_t height) {
    Patch patch;
    Colour empty = fitter->background, outside = empty, opaque = empty;
    outside.alpha = PIXEL_OUTSIDE;
    opaque.alpha = 255;
    uint8_t solid = width >= 8 && height >= 8 ? 255 : 0;
    for (int32_t down = 0; down < 8; down++)
        memcpy(&patch.pixels[down * 8], picture_at(part, x, down), 8 * sizeof(Colour));
    for (int32_t i = 0; i < PATCH_PIXELS; i++)
        solid &= patch.pixels[i].alpha;
    for (int32_t i = 0; solid != 255 && i < PATCH_PIXELS; i++) {
        Colour *pixel = &patch.pixels[i];
        if (i % 8 >= width || i / 8 >= height)
            *pixel = outside;
        else if (pixel->alpha != 255)
            *pixel = pixel->alpha ? colour_over(*pixel, opaque) : empty;
    }
    return pool_add(fitter->patches, &patch);
}

/* `film` is room for a timing, then the patch of each frame. Gives 0 where nothing moves. */
static uint32_t add_film(Fitter *fitter, uint32_t *film, GArray *durations) {
    if (memcmp(film + 1, film + 2, (durations->len - 1) * sizeof *film) == 0)
        return 0;
    film[0] = timing_add(fitter->level->timings, durations);
    g_autoptr(GBytes) bytes = g_bytes_new(film, (1 + durations->len) * sizeof *film);
    if (!g_hash_table_contains(fitter->film_numbers, bytes)) {
        g_ptr_array_add(fitter->films, g_bytes_ref(bytes));
        g_hash_table_insert(fitter->film_numbers, bytes, GUINT_TO_POINTER(fitter->films->len));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(fitter->film_numbers, bytes));
}

static uint32_t film_place(Fitter *fitter, int32_t x, int32_t y, GArray *durations) {
    Colour pixels[PATCH_PIXELS];
    Picture part = {8, 8, pixels};
    g_autofree uint32_t *film = g_new(uint32_t, 1 + durations->len);
    for (uint32_t frame = 0, time = 0; frame < durations->len; frame++) {
        map_draw(fitter->map, &part, x, y, time);
        film[1 + frame] = cut(fitter, &part, 0, fitter->map->width - x, fitter->map->height - y);
        time += g_array_index(durations, uint32_t, frame);
    }
    return add_film(fitter, film, durations);
}

/* Fills the level's grid with numbers of sources. */
static void cut_map(Fitter *fitter, const uint32_t *kinds, const Clocks *clocks) {
    const Map *map = fitter->map;
    Level *level = fitter->level;
    g_autoptr(Picture) strip = picture_new(level->columns * 8, 8);
    size_t at = 0;
    for (int32_t y = 0; y < map->height; y += 8) {
        map_draw(map, strip, 0, y, 0);
        for (int32_t x = 0; x < map->width; x += 8, at++) {
            Source source = {cut(fitter, strip, x, map->width - x, map->height - y), 0,
                             kinds ? kinds[at] : 0};
            if (clocks->cells && clocks->cells[at])
                source.film =
                    film_place(fitter, x, y, clocks->timings->pdata[clocks->cells[at] - 1]);
            level->grid[at] = pool_add(fitter->sources, &source);
        }
    }
}

/* Adds a stamp, with numbers of sources in its grid. A NULL tile is empty. */
static void cut_stamp(Fitter *fitter, const Tile *tile, const char *name, uint32_t kind) {
    const Map *map = fitter->map;
    Box box = {0, 0, map->tile_width, map->tile_height};
    bool animated = tile && tile->frames;
    guint frames = animated ? tile->frames->len : 1;
    if (tile)
        box = placement_in_grid(map, tile, 0, 0, 0).box;
    Stamp stamp = {g_strdup(name), (box.width + 7) / 8, (box.height + 7) / 8, NULL};
    stamp.grid = g_new(uint32_t, (size_t)stamp.columns * (size_t)stamp.rows);
    g_autofree uint32_t *film = g_new(uint32_t, 1 + frames);
    for (int32_t i = 0; i < stamp.columns * stamp.rows; i++) {
        for (guint frame = 0; frame < frames; frame++) {
            Colour pixels[PATCH_PIXELS] = {0};
            Picture part = {8, 8, pixels};
            if (tile && !tile->hidden) {
                Placement place =
                    placement_in_grid(map, animated ? tile->frames->pdata[frame] : tile, 0, 0, 0);
                placement_draw(&place, colour_from_rgb(0xFFFFFF), &part,
                               box.x + i % stamp.columns * 8, box.y + i / stamp.columns * 8);
            }
            film[1 + frame] = cut(fitter, &part, 0, 8, 8);
        }
        Source source = {film[1], animated ? add_film(fitter, film, tile->durations) : 0, kind};
        stamp.grid[i] = pool_add(fitter->sources, &source);
    }
    g_array_append_val(fitter->level->stamps, stamp);
}

/* Tiles with a `name` come first, so that they get it; then the first tile of each class. */
static void cut_stamps(Fitter *fitter, GArray *kinds) {
    const Map *map = fitter->map;
    g_autoptr(GHashTable) taken = identifier_set_new();
    cut_stamp(fitter, NULL, identifier_claim(taken, "empty"), 0);
    for (int pass = 0; pass < 2; pass++)
        for (guint i = 1; i < map->tiles->len; i++) {
            const Tile *tile = g_ptr_array_index(map->tiles, i);
            const char *text =
                pass ? tile->class
                     : document_text(json_object_get(tile->properties, "name"), "value");
            bool large = MAX(tile->area.width, tile->area.height) >
                         MAX(LARGEST_STAMP, MAX(map->tile_width, map->tile_height));
            if (!*text || tile->broken || tile->is_object || large ||
                fitter->level->stamps->len >= LIMIT_CELLS)
                continue;
            g_autofree char *name = identifier_part(text);
            if (pass == 0 || !g_hash_table_contains(taken, name))
                cut_stamp(fitter, tile, identifier_claim(taken, name), kind_of_tile(kinds, tile));
        }
}

/* A fitted patch. */
typedef struct {
    Cell cell;
    bool exact;
} Look;

/* Adds the film's sequence, and tells whether every frame is exact. */
static bool add_sequence(Level *level, GBytes *bytes, const Look *looks, uint8_t kind) {
    size_t size;
    const uint32_t *film = g_bytes_get_data(bytes, &size);
    Sequence sequence = {film[0], g_array_new(FALSE, FALSE, sizeof(Cell))};
    bool exact = true;
    for (size_t i = 1; i < size / sizeof *film; i++) {
        Cell cell = looks[film[i]].cell;
        cell.kind = kind;
        cell.sequence = (uint16_t)(level->sequences->len + 1);
        g_array_append_val(sequence.frames, cell);
        exact &= looks[film[i]].exact;
    }
    g_array_append_val(level->sequences, sequence);
    return exact;
}

/* Turns sources into cells in the grid and the stamps, and brings them within `most`. */
static void make_cells(Fitter *fitter, const Style *style, int32_t most) {
    Level *level = fitter->level;
    guint count = fitter->sources->records->len;
    g_autoptr(Picture) nothing = picture_new(8, 8);
    uint32_t empty = cut(fitter, nothing, 0, 8, 8);
    g_autofree Look *looks = g_new0(Look, fitter->patches->records->len);
    for (guint i = 0; i < fitter->patches->records->len; i++)
        looks[i].exact =
            style_fit(style, &g_array_index(fitter->patches->records, Patch, i), &looks[i].cell);

    g_autoptr(Pool) cells = pool_new(sizeof(Cell));
    g_autofree uint32_t *numbers = g_new(uint32_t, count);
    g_autofree bool *exact = g_new(bool, count);
    g_autofree bool *fixed = g_new0(bool, count + 1);
    bool keeps_exact = style->has_colour ? style->in_palette : style->shade_count <= 2;
    pool_add(cells, &looks[empty].cell);
    fixed[0] = true;
    for (guint i = 0; i < count; i++) {
        const Source *source = &g_array_index(fitter->sources->records, Source, i);
        Look look = looks[source->patch];
        look.cell.kind = (uint8_t)source->kind;
        if (source->film) {
            look.exact =
                add_sequence(level, fitter->films->pdata[source->film - 1], looks, look.cell.kind);
            look.cell.sequence = (uint16_t)level->sequences->len;
        }
        numbers[i] = pool_add(cells, &look.cell);
        exact[i] = look.exact;
        fixed[numbers[i]] |= source->film || (look.exact && keeps_exact);
    }
    for (size_t i = 0; i < (size_t)level->columns * (size_t)level->rows; i++) {
        level->changed[i] = !exact[level->grid[i]];
        level->grid[i] = numbers[level->grid[i]];
    }
    for (guint i = 0; i < level->stamps->len; i++) {
        Stamp *stamp = &g_array_index(level->stamps, Stamp, i);
        for (int32_t j = 0; j < stamp->columns * stamp->rows; j++)
            stamp->grid[j] = numbers[stamp->grid[j]];
    }
    level->cells = g_array_ref(cells->records);
    fitter->cells_before = level->cells->len;
    level_reduce(level, fixed, most);
}

static GString *next_clause(GString *note) {
    return g_string_append(note, note->len ? "; " : "");
}

static void write_note(const Fitter *fitter, const Style *style, const Clocks *clocks) {
    Level *level = fitter->level;
    GString *note = g_string_new(NULL);
    size_t count = (size_t)level->columns * (size_t)level->rows, changed = 0, first = 0;
    for (size_t i = 0; i < count; i++)
        if (level->changed[i] && changed++ == 0)
            first = i;
    level->fitted = changed > 0;
    if (changed) {
        style_describe(style, g_string_append(note, "fitted "));
        g_string_append_printf(note, ": %zu of %zu cells changed, the first at %zu,%zu", changed,
                               count, first % level->columns * 8, first / level->columns * 8);
    }
    if (level->cells->len < fitter->cells_before)
        g_string_append_printf(next_clause(note), "%u different cells were reduced to %u",
                               fitter->cells_before, level->cells->len);
    Colour pair[2];
    if (style_find_merged(style, pair))
        g_string_append_printf(next_clause(note), "#%06x and #%06x look the same",
                               colour_rgb(pair[0]), colour_rgb(pair[1]));
    if (style->shade_count == 1 && colour_rgb(style->shades[0]) == 0 && style->has_empty)
        g_string_append(next_clause(note), "it is all black (`background` colours empty places)");
    if (clocks->approximate)
        g_string_append(next_clause(note),
                        "where animations of unrelated lengths share a cell, the "
                        "lower follows the timing of the upper");
    level->note = g_string_free(note, note->len == 0);
}

static bool check_animated(const Map *map, const Level *level, const Clocks *clocks,
                           GError **error) {
    int64_t frames = 0;
    for (size_t i = 0; clocks->cells && i < (size_t)level->columns * (size_t)level->rows; i++)
        if (clocks->cells[i])
            frames += ((GArray *)clocks->timings->pdata[clocks->cells[i] - 1])->len;
    return frames <= LIMIT_ANIMATED ||
           FAIL(error,
                "%s: its animated cells have %" G_GINT64_FORMAT " frames in all, and the limit is "
                "%d; animate less of the map",
                map->path, frames, LIMIT_ANIMATED);
}

static bool check_counts(const Fitter *fitter, const GArray *kinds, GError **error) {
    guint sequences = 0;
    for (guint i = 0; i < fitter->sources->records->len; i++)
        sequences += g_array_index(fitter->sources->records, Source, i).film != 0;
    if (sequences > LIMIT_SEQUENCES)
        return FAIL(error,
                    "%s: it has %u different animated cells and the limit is %d; animate less",
                    fitter->map->path, sequences, LIMIT_CELLS);
    return !kinds || kinds->len <= LIMIT_KINDS ||
           FAIL(error,
                "%s: the game's tiles have more than %d different classes and sets of properties; "
                "put values that belong to one place in objects",
                fitter->map->path, LIMIT_KINDS - 1);
}

Level *level_fit(const Map *map, const Options *options, Display display, GArray *kinds,
                 GError **error) {
    g_autoptr(Level) level = level_new(map);
    g_autoptr(Pool) patches = pool_new(sizeof(Patch));
    g_autoptr(Pool) sources = pool_new(sizeof(Source));
    g_autoptr(GPtrArray) films = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GHashTable) film_numbers = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    Fitter fitter = {map,          level,   colour_over(map->background, colour_from_rgb(0)),
                     patches,      sources, films,
                     film_numbers, 0};
    if (!map->background.alpha)
        fitter.background.alpha = PIXEL_EMPTY;

    g_auto(Clocks) clocks = kinds ? clocks_find(map, level->columns, level->rows) : (Clocks){0};
    if (!check_animated(map, level, &clocks, error))
        return NULL;
    g_autofree uint32_t *cell_kinds =
        kinds ? kinds_of_cells(kinds, map, level->columns, level->rows) : NULL;
    cut_map(&fitter, cell_kinds, &clocks);

    /* Only what is on the map decides the style. */
    Style style = style_choose(patches, options, display);
    if (kinds)
        cut_stamps(&fitter, kinds);
    if (!check_counts(&fitter, kinds, error))
        return NULL;
    make_cells(&fitter, &style,
               display.still    ? INT32_MAX
               : options->cells ? options->cells
                                : LIMIT_CELLS);
    write_note(&fitter, &style, &clocks);
    return g_steal_pointer(&level);
}
