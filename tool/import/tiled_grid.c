/* A tile layer's data, in every encoding. */
#include "import/tiled.h"

#include "import/map_draw.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

/* Tiled sizes an infinite map in squares of this many tiles, whatever the file's chunks are. */
enum { BOUNDS_STEP = 16 };

/* Each decoder fills up to `count` IDs and returns how many the data has, or -1 if it is damaged.
 * It need not count far past `count`. */
static int64_t decode_array(const Document *document, const json_t *list, uint32_t *gids,
                            size_t count) {
    g_autoptr(json_t) holder = json_object();
    for (size_t i = 0; i < MIN(count, json_array_size(list)); i++) {
        json_t *value = json_array_get(list, i);
        if (json_is_integer(value) && json_integer_value(value) >> 32 == 0) {
            gids[i] = (uint32_t)json_integer_value(value);
            continue;
        }
        json_object_set(holder, "gid", value);
        gids[i] = (uint32_t)document_real(document, holder, "gid", 0, UINT32_MAX, 0);
    }
    return (int64_t)json_array_size(list);
}

static int64_t decode_csv(const char *text, uint32_t *gids, size_t count) {
    size_t found = 0;
    for (text += strspn(text, " \t\r\n"); *text; found++) {
        char *end;
        guint64 gid = g_ascii_strtoull(text, &end, 10);
        if (!g_ascii_isdigit(*text) || gid > UINT32_MAX)
            return -1;
        if (found < count)
            gids[found] = (uint32_t)gid;
        text = end + strspn(end, ", \t\r\n");
    }
    return (int64_t)found;
}

/* These return the bytes written, `room` where there are more, or -1. */
static int64_t expand_zlib(uint8_t *packed, size_t size, uint8_t *bytes, size_t room) {
    z_stream stream = {
        .next_in = packed, .avail_in = (uInt)size, .next_out = bytes, .avail_out = (uInt)room};
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) /* 32 takes gzip too */
        return -1;
    bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
    inflateEnd(&stream);
    return whole ? (int64_t)stream.total_out : -1;
}

static int64_t expand_zstd(const uint8_t *packed, size_t size, uint8_t *bytes, size_t room) {
    size_t written = ZSTD_decompress(bytes, room, packed, size);
    return ZSTD_isError(written) ? -1 : (int64_t)written;
}

/* `gids` has room for one more than `count`, which shows data that is too long. */
static int64_t decode_base64(const char *text, const char *compression, uint32_t *gids,
                             size_t count) {
    size_t size, room = (count + 1) * sizeof *gids;
    g_autofree uint8_t *packed = g_base64_decode(text, &size);
    int64_t written = (int64_t)size;
    if (g_str_equal(compression, "zstd"))
        written = expand_zstd(packed, size, (uint8_t *)gids, room);
    else if (*compression)
        written = expand_zlib(packed, size, (uint8_t *)gids, room);
    else
        memcpy(gids, packed, MIN(size, room));
    for (size_t i = 0; i < count; i++)
        gids[i] = GUINT32_FROM_LE(gids[i]);
    return written < 0 || written % 4 ? -1 : written / 4;
}

/* The IDs of a layer or of one of its chunks, or NULL. */
static uint32_t *decode(const Document *document, const json_t *layer, const json_t *chunk,
                        Box box) {
    static const char *const COMPRESSIONS[] = {"", "zlib", "gzip", "zstd", NULL};
    const char *encoding = document_text(layer, "encoding");
    const char *compression = document_text(layer, "compression");
    const json_t *data = json_object_get(chunk, "data");
    size_t count = (size_t)box.width * (size_t)box.height;
    g_autofree uint32_t *gids = g_new0(uint32_t, count + 1);
    int64_t found = 0;
    if (json_is_array(data))
        found = decode_array(document, data, gids, count);
    else if (!*encoding || g_str_equal(encoding, "csv"))
        found = decode_csv(document_text(chunk, "data"), gids, count);
    else if (g_str_equal(encoding, "base64") && g_strv_contains(COMPRESSIONS, compression))
        found = decode_base64(document_text(chunk, "data"), compression, gids, count);
    else
        document_fail(document, layer,
                      "the format \"%s %s\" is unknown; choose CSV or Base64 as the map's Tile "
                      "Layer Format",
                      encoding, compression);
    if (found < 0)
        document_fail(document, layer,
                      "the tile data from column %d, row %d is damaged; save it again from Tiled",
                      box.x, box.y);
    else if (found != (int64_t)count)
        document_fail(
            document, layer,
            "the data from column %d, row %d has too %s tiles for its size of %dx%d; save "
            "it again from Tiled",
            box.x, box.y, found < (int64_t)count ? "few" : "many", box.width, box.height);
    return document_ok(document) ? g_steal_pointer(&gids) : NULL;
}

static Box read_box(const Document *document, const json_t *node) {
    return (Box){document_int(document, node, "x", -LIMIT_POSITION, LIMIT_POSITION, 0),
                 document_int(document, node, "y", -LIMIT_POSITION, LIMIT_POSITION, 0),
                 document_int(document, node, "width", 0, LIMIT_POSITION, -1),
                 document_int(document, node, "height", 0, LIMIT_POSITION, -1)};
}

/* Copies IDs into the layer's grid, which covers `all`, and returns the squares that have tiles. */
static Box place(Reader *reader, const json_t *node, Layer *layer, Box all, Box box,
                 const uint32_t *gids) {
    Box filled = {0};
    uint32_t gid = 0, entry = 0;
    for (int32_t y = box.y; y < box.y + box.height; y++)
        for (int32_t x = box.x; x < box.x + box.width; x++, gids++) {
            if (*gids != gid) {
                g_autofree char *why = NULL;
                gid = *gids;
                entry = tiled_entry((TilesetUse *)reader->uses->data, reader->uses->len, gid, &why);
                if (why) {
                    document_fail(reader->document, node, "column %d, row %d: %s", x, y, why);
                    return filled;
                }
                if (entry)
                    layer->reach = box_union(layer->reach, entry_bounds(reader->map, entry));
            }
            layer->grid[(size_t)(y - all.y) * all.width + (x - all.x)] = entry;
            if (entry)
                filled = box_union(
                    filled, (Box){x & -BOUNDS_STEP, y & -BOUNDS_STEP, BOUNDS_STEP, BOUNDS_STEP});
        }
    return filled;
}

static bool check_room(Reader *reader, const json_t *node, Box all, int64_t in_chunks) {
    const Map *map = reader->map;
    reader->places += MAX((int64_t)all.width * all.height, in_chunks);
    if (reader->places > LIMIT_PLACES)
        return document_fail(reader->document, node,
                             "its %dx%d tiles take the layers past the limit of %d; crop or split "
                             "the map",
                             all.width, all.height, LIMIT_PLACES);
    if ((int64_t)(ABS(all.x) + all.width) * map->tile_width > 4 * LIMIT_POSITION ||
        (int64_t)(ABS(all.y) + all.height) * map->tile_height > 4 * LIMIT_POSITION)
        return document_fail(reader->document, node,
                             "it reaches more than %d pixels from the origin; move or crop it",
                             4 * LIMIT_POSITION);
    return document_ok(reader->document);
}

Box tiled_grid(Reader *reader, const json_t *node, Layer *layer) {
    const Document *document = reader->document;
    const json_t *chunks = json_object_get(node, "chunks");
    bool infinite = document_flag(document, document->root, "infinite", false);
    if (infinite && !chunks && !g_strstr_len(document_text(node, "data"), -1, ",") &&
        !json_is_array(json_object_get(node, "data")))
        return (Box){0}; /* a layer with no tiles */
    size_t count = chunks ? json_array_size(chunks) : 1;
    Box all = {0}, filled = {0};
    int64_t in_chunks = 0;
    for (size_t i = 0; i < count && in_chunks <= LIMIT_PLACES; i++) {
        Box box = read_box(document, chunks ? json_array_get(chunks, i) : node);
        all = box_union(all, box);
        in_chunks += (int64_t)box.width * box.height;
    }
    if (!check_room(reader, node, all, in_chunks))
        return (Box){0};
    layer->x += all.x * reader->map->tile_width;
    layer->y += all.y * reader->map->tile_height;
    layer->columns = all.width;
    layer->rows = all.height;
    layer->grid = g_new0(uint32_t, (size_t)all.width * (size_t)all.height);
    for (size_t i = 0; i < count && document_ok(document); i++) {
        const json_t *chunk = chunks ? json_array_get(chunks, i) : node;
        Box box = read_box(document, chunk);
        g_autofree uint32_t *gids = decode(document, node, chunk, box);
        if (gids)
            filled = box_union(filled, place(reader, node, layer, all, box, gids));
    }
    return filled;
}
