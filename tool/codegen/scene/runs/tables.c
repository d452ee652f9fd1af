/* The parts of a map that the runs method adds, as runtime/z80/runs.h has them. */
#include "codegen/scene/runs/runs.h"
#include "codegen/scene/world.h"

enum { SPARE_LOOKS = 40 }; /* for the pairs of cells that changed tiles make */

int32_t runs_look_bytes(const Scene *scene) {
    return scene->smooth_x ? 8 + scene->colour : LOOK_BYTES;
}

static int32_t looks_limit(const Scene *scene, const Runs *runs) {
    return (int32_t)runs->looks->all->len + (scene->changes && scene->smooth_x ? SPARE_LOOKS : 0);
}

bool runs_can_number(const Scene *scene, const Runs *runs) {
    return looks_limit(scene, runs) < B80_NO_LOOK;
}

/* A map's tables in the making. */
typedef struct {
    const Scene *scene;
    const Runs *runs;
    b80_runs_header header;
    int32_t *records; /* the offset of each look's */
    int32_t *pieces;  /* and of each piece */
} Tables;

/* Gives its offset: that of its code at step 8, and otherwise of its first shift. */
static int32_t add_record(const Tables *tables, uint32_t look, GByteArray *records) {
    const Scene *scene = tables->scene;
    int32_t start = (int32_t)records->len;
    for (int32_t shift = 0; shift < 8; shift += scene->view->step_x) {
        uint8_t bytes[LOOK_BYTES];
        look_bytes(tables->runs->looks, look, shift, bytes);
        g_byte_array_append(records, bytes, (guint)runs_look_bytes(scene));
    }
    if (scene->smooth_x)
        return start;
    Code code = piece_look(scene, tables->runs->looks, look);
    g_byte_array_append(records, code.bytes, (guint)code.size);
    return start + LOOK_BYTES;
}

/* Whether the look has the blank cell's first so many bytes. */
static bool is_blank(const Looks *looks, uint32_t look, size_t count) {
    uint8_t bytes[LOOK_BYTES];
    look_bytes(looks, look, 0, bytes);
    return look < looks->first_animated && memcmp(bytes, looks->blank, count) == 0;
}

static bool is_open(const Tables *tables, int32_t column, int32_t row) {
    const Looks *looks = tables->runs->looks;
    bool open = is_blank(looks, looks_at(looks, column, row), LOOK_BYTES);
    int32_t cells = BLANKED_COLUMNS * cells_touched(tables->scene->build->sprites->height);
    for (int32_t i = 0; open && i < cells; i++)
        open = is_blank(
            looks, looks_at(looks, column + i % BLANKED_COLUMNS, row + i / BLANKED_COLUMNS), 8);
    return open;
}

static void name_records(Tables *tables, const GByteArray *records) {
    const Looks *looks = tables->runs->looks;
    b80_runs_header *header = &tables->header;
    if (!tables->scene->smooth_x) {
        bool any = looks->first_animated < looks->all->len;
        header->first_animated_record =
            (uint16_t)(any ? tables->records[looks->first_animated] : (int32_t)records->len);
        return;
    }
    header->open = header->first_animated_record = UINT16_MAX;
    for (uint32_t i = 0; i < looks->all->len; i++) {
        Look look = g_array_index(looks->all, Look, i);
        if (look.left == look.right && is_blank(looks, i, LOOK_BYTES))
            header->open = (uint16_t)tables->records[i];
    }
}

static GByteArray *make_flat(Tables *tables, GByteArray *records) {
    const Looks *looks = tables->runs->looks;
    int32_t columns = looks->terrain->columns;
    GByteArray *flat = g_byte_array_new();
    for (int32_t at = 0; at < columns * looks->terrain->rows; at++) {
        bool open = runs_counts_open(tables->scene) && is_open(tables, at % columns, at / columns);
        if (open && !tables->header.open)
            tables->header.open = (uint16_t)add_record(tables, looks->grid[at], records);
        bytes_add_word(flat, open ? tables->header.open : tables->records[looks->grid[at]]);
    }
    return flat;
}

static GByteArray *make_looks(const Tables *tables, uint8_t *chains) {
    const GArray *all = tables->runs->looks->all;
    GByteArray *bytes = g_byte_array_new();
    memset(chains, B80_NO_LOOK, B80_LOOK_CHAINS);
    for (guint i = 0; i < all->len; i++) {
        Look cells = g_array_index(all, Look, i);
        b80_look look = {.left = (uint16_t)world_cell_offset(cells.left, tables->scene->colour),
                         .right = (uint16_t)world_cell_offset(cells.right, tables->scene->colour),
                         .record = (uint16_t)tables->records[i]};
        uint8_t *chain = &chains[B80_LOOK_CHAIN(look.left, look.right)];
        look.next = *chain;
        *chain = (uint8_t)i;
        g_byte_array_append(bytes, (const uint8_t *)&look, sizeof look);
    }
    return bytes;
}

/* Each stub has a byte before it. */
int32_t runs_stub_offset(const Scene *scene, int32_t kind) {
    int32_t offset = 1;
    for (int32_t before = RUN_LIVE; before > kind; before--)
        offset += piece_stub(scene, before).size + 1;
    return offset;
}

/* The byte before its piece. */
static void add_marks(const Tables *tables, Run run, int32_t marks, GByteArray *bytes) {
    int32_t gain = runs_live_tstates(tables->scene, run.width) -
                   run_tstates(tables->scene, tables->runs, run, run.width);
    int32_t cost = run.piece == RUN_LIVE || run.piece == RUN_IDLE ? 0 : units_above(MAX(1, gain));
    bytes_add(bytes, cost << B80_COST_SHIFT | marks);
}

/* Before its marks, a piece that goes cell by cell has the distance from them to each cell's code,
 * last first. */
static void add_piece(Tables *tables, int32_t index, int32_t variant, GByteArray *bytes) {
    const Piece *piece = runs_piece(tables->runs, index);
    const Shape *shape = &g_array_index(tables->runs->shapes->records, Shape, index);
    Code code = piece_code(tables->scene, tables->runs, shape, piece->form, variant);
    int32_t width = shape_width(shape);
    bool entries = piece->form == FORM_BY_CELLS;
    for (int32_t cell = width - 1; entries && cell > 0; cell--)
        bytes_add(bytes, code.entries[cell] + 1);
    if (width > 1 || tables->scene->changes)
        add_marks(tables, (Run){0, width, index}, entries * B80_HAS_ENTRIES, bytes);
    if (!variant)
        tables->pieces[index] = (int32_t)bytes->len;
    g_byte_array_append(bytes, code.bytes, (guint)piece->bytes);
}

static void add_variant(Tables *tables, int32_t variant, GByteArray *bytes) {
    for (int32_t kind = RUN_LIVE; kind >= (tables->scene->changes ? RUN_IDLE : RUN_FILL); kind--) {
        Code code = piece_stub(tables->scene, kind);
        add_marks(tables, (Run){0, kind == RUN_FILL ? LONGEST_CHANGING_FILL : 1, kind},
                  (kind == RUN_FILL) * B80_IS_FILL, bytes);
        g_byte_array_append(bytes, code.bytes, (guint)code.size);
    }
    for (int32_t i = 0; i < (int32_t)tables->runs->pieces->len; i++)
        if (runs_piece(tables->runs, i)->uses)
            add_piece(tables, i, variant, bytes);
    if (!variant)
        tables->header.variant_bytes = (uint16_t)bytes->len;
}

/* Gives its offset. Where no tile changes, rows that are alike share one. */
static int32_t add_list(const Tables *tables, const GArray *row, GByteArray *lists,
                        GHashTable *known) {
    GByteArray *list = g_byte_array_new();
    for (guint i = 0; i < row->len; i++) {
        const Run *run = &g_array_index(row, Run, i);
        int32_t last = run->column + run->width - 1;
        bytes_add_word(list, run->piece < 0 ? runs_stub_offset(tables->scene, run->piece)
                                            : tables->pieces[run->piece]);
        bytes_add(list, i + 1 < row->len ? MIN(run[1].column - last, LONGEST_STEP) : LONGEST_STEP);
        bytes_add(list, run->width - 1);
    }
    g_autoptr(GBytes) key = g_byte_array_free_to_bytes(list);
    gpointer found = NULL;
    if (!tables->scene->changes && g_hash_table_lookup_extended(known, key, NULL, &found))
        return GPOINTER_TO_INT(found);
    int32_t offset = (int32_t)lists->len;
    g_hash_table_insert(known, g_bytes_ref(key), GINT_TO_POINTER(offset));
    g_byte_array_append(lists, g_bytes_get_data(key, NULL), (guint)g_bytes_get_size(key));
    return offset;
}

static int32_t group_tstates(const Tables *tables, const GArray *row, int32_t first) {
    const Scene *scene = tables->scene;
    int32_t last = MIN(first + (1 << scene->group_shift) - 1,
                       runs_last_column(scene, tables->runs->looks->terrain));
    int32_t worst = 0;
    for (int32_t column = first; column <= last; column++) {
        int32_t tstates = runs_row_tstates(scene, tables->runs, row, column);
        worst = MAX(worst, tstates);
    }
    return worst;
}

/* The costs are rounded as a running sum, so that any rows together are right to within a unit. */
static void add_group(Tables *tables, const GPtrArray *rows, const int32_t *lists, int32_t first,
                      GByteArray *index) {
    int32_t sums[2] = {0};
    for (guint y = 0; y < rows->len; y++) {
        const GArray *row = rows->pdata[y];
        guint at = runs_entry(tables->scene, row, first);
        int32_t *sum = &sums[y % scene_band(tables->scene)], before = units_above(*sum);
        *sum += group_tstates(tables, row, first);
        int32_t start = at < row->len ? g_array_index(row, Run, at).column - first : INT8_MAX;
        b80_entry entry = {(uint16_t)(lists[y] + at * sizeof(b80_run)),
                           (uint8_t)(units_above(*sum) - before), (int8_t)MIN(start, INT8_MAX)};
        g_byte_array_append(index, (const uint8_t *)&entry, sizeof entry);
    }
}

static void add_moves(Tables *tables, GByteArray *lists, GByteArray *index) {
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autofree int32_t *offsets = g_new0(int32_t, tables->header.rows);
    for (int32_t move = 0; move < B80_MOVES; move++) {
        const GPtrArray *rows = tables->runs->rows[move];
        tables->header.moves[move] = rows ? (uint16_t)index->len : B80_NO_MOVE;
        for (guint y = 0; rows && y < rows->len; y++)
            offsets[y] = add_list(tables, rows->pdata[y], lists, known);
        for (int32_t group = 0; rows && group < tables->header.groups; group++)
            add_group(tables, rows, offsets, group << tables->scene->group_shift, index);
    }
    tables->header.run_count = (uint16_t)(lists->len / sizeof(b80_run));
    tables->header.entry_count = (uint16_t)(index->len / sizeof(b80_entry));
}

/* 0, step, 2 * step and so on, to `count` steps. */
static GByteArray *multiples(int32_t count, int32_t step) {
    GByteArray *bytes = g_byte_array_new();
    for (int32_t i = 0; i <= count; i++)
        bytes_add_word(bytes, i * step);
    return bytes;
}

static GByteArray *copy_of(const void *data, size_t size) {
    return g_byte_array_append(g_byte_array_new(), data, (guint)size);
}

static b80_runs_header header_of(const Scene *scene, const Runs *runs) {
    const Looks *looks = runs->looks;
    const Terrain *terrain = looks->terrain;
    return (b80_runs_header){
        .rows = (uint16_t)(runs_last_row(scene, terrain) + scene->view->rows),
        .groups = (uint16_t)((runs_last_column(scene, terrain) >> scene->group_shift) + 1),
        .cell_count = (uint16_t)(terrain->columns * terrain->rows),
        .record_bytes = (uint16_t)(scene->shifts * runs_look_bytes(scene)),
        .look_count = (uint8_t)looks->all->len,
        .look_limit = (uint8_t)looks_limit(scene, runs),
        .first_animated = (uint8_t)looks->first_animated,
        .blank = looks->blank[0],
        .blank_attribute = looks->blank[LOOK_ATTRIBUTE],
        .is_paired = scene->paired,
        .is_smooth = scene->smooth_x,
    };
}

void runs_add_parts(const Scene *scene, const Runs *runs, GArray *parts) {
    const Terrain *terrain = runs->looks->terrain;
    int32_t looks = (int32_t)runs->looks->all->len, spare = looks_limit(scene, runs) - looks;
    g_autofree int32_t *offsets = g_new0(int32_t, looks + runs->pieces->len);
    Tables tables = {scene, runs, header_of(scene, runs), offsets, offsets + looks};
    GByteArray *records = g_byte_array_new(), *pieces = g_byte_array_new();
    GByteArray *lists = g_byte_array_new(), *index = g_byte_array_new();
    for (int32_t i = 0; i < looks; i++)
        tables.records[i] = add_record(&tables, (uint32_t)i, records);
    name_records(&tables, records);
    GByteArray *flat = make_flat(&tables, records);
    for (int32_t i = 0; i < painter_variants(&runs->painter); i++)
        add_variant(&tables, i, pieces);
    add_moves(&tables, lists, index);

    const b80_runs_header *header = &tables.header;
    bool fixed = !scene->changes, still = fixed && !scene->animated;
    const Part made[] = {
        {"_b80_runs_layout", .bytes = copy_of(header, sizeof *header), .constant = fixed},
        {"_b80_records", .fast = !scene->smooth_x, .bytes = records, .constant = still,
         .spare = spare * header->record_bytes},
        {"_b80_flat", .bytes = flat, .constant = fixed},
        {"_b80_flat_rows", .bytes = multiples(terrain->rows, 2 * terrain->columns),
         .constant = true},
        {"_b80_pieces", .fast = true, .bytes = pieces, .constant = true},
        {"_b80_runs", .bytes = lists, .constant = fixed},
        {"_b80_index", .bytes = index, .constant = fixed},
        {"_b80_index_groups", .constant = true,
         .bytes = multiples(header->groups, header->rows * (int32_t)sizeof(b80_entry))},
    };
    g_array_append_vals(parts, made, G_N_ELEMENTS(made));
    if (still)
        return;
    uint8_t chains[B80_LOOK_CHAINS];
    GByteArray *table = make_looks(&tables, chains);
    const Part more[] = {
        {"_b80_looks", .bytes = table, .constant = !spare,
         .spare = spare * (int32_t)sizeof(b80_look)},
        {"_b80_look_chains", .bytes = copy_of(chains, sizeof chains), .constant = !spare},
    };
    g_array_append_vals(parts, more, G_N_ELEMENTS(more));
}
