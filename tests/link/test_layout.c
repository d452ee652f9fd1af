/* The layout of random pieces: every constraint holds, and nearly all memory can be used. */
#include "link/layout.h"
#include "support/check.h"

static GArray *random_pieces(GRand *random, const Target *target, int32_t percent) {
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    const Piece vectors = {"vectors", "", .content = CONTENT_SCRATCH, .size = 257,
                           .fixed = target->vectors};
    g_array_append_val(pieces, vectors);
    /* Each region gets pieces that would fill so much of it, so a layout is known to exist. */
    for (const Region *region = target->regions; region->name; region++) {
        for (int32_t left = (region->end - region->start - 512) * percent / 100; left > 0;) {
            const int32_t most = g_rand_int_range(random, 0, 8) ? 300 : 3000;
            const int32_t size = g_rand_int_range(random, 1, MIN(left, most) + 1);
            const Piece piece = {
                "piece",
                "",
                .place = region->place == PLACE_FIXED && size < 100 ? PLACE_FAST : region->place,
                .content = g_rand_boolean(random) ? CONTENT_LOADED : CONTENT_ZEROS,
                .heat = g_rand_int_range(random, 0, 101),
                .align = size > 2000 ? 256 : 0,
                .size = size};
            g_array_append_val(pieces, piece);
            left -= size;
        }
    }
    return pieces;
}

static void assert_sound(const GArray *pieces) {
    g_autoptr(GPtrArray) order = pieces_in_order(pieces);
    assert_int_equal(order->len, pieces->len);
    for (guint i = 0; i < order->len; i++) {
        const Piece *piece = order->pdata[i], *before = i ? order->pdata[i - 1] : NULL;
        const Region *region = piece->region;
        assert_true(piece->address >= region->start && piece->address + piece->size <= region->end);
        assert_true(!before || before->region != region ||
                    before->address + before->size <= piece->address);
        assert_int_equal(piece->address % MAX(piece->align, 1), 0);
        assert_true(!piece->fixed || piece->address == piece->fixed);
        assert_true(piece->place != PLACE_FAST || piece->address >= region->fast_from);
        assert_true(region->bank < 0 || piece->place == PLACE_BANKED ||
                    (piece->place == PLACE_MAIN && region->bank == 0) ||
                    (piece->place == PLACE_DRAW && region->bank == 7));
        assert_true(!piece_is_loaded(piece) || region->load_end == region->start ||
                    piece->address + piece->size <= region->load_end);
    }
}

static void nearly_full_machines_fit(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(80);
    for (int32_t round = 0; round < 300; round++) {
        const Target *target = target_find(TARGET_NAMES[round % 3]);
        g_autoptr(GArray) pieces = random_pieces(random, target, round < 150 ? 99 : 60);
        assert_true(layout(target, pieces, true));
        assert_sound(pieces);
    }
}

static void overfull_machines_are_refused(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(81);
    for (const char *const *name = TARGET_NAMES; *name; name++) {
        g_autoptr(GArray) pieces = random_pieces(random, target_find(*name), 107);
        assert_false(layout(target_find(*name), pieces, true));
    }
}

static void hotter_pieces_get_the_fast_memory(G_GNUC_UNUSED void **state) {
    const Piece some[] = {{"cold", "", .place = PLACE_MAIN, .heat = 10, .size = 8000},
                          {"game", "", .place = PLACE_MAIN, .heat = 45, .size = 15000},
                          {"hot", "", .place = PLACE_DRAW, .heat = 90, .size = 14000}};
    for (int32_t i = 0; i < 2; i++) {
        g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
        const Piece *placed = (Piece *)g_array_append_vals(pieces, some, 3)->data;
        assert_true(layout(target_find(TARGET_NAMES[i]), pieces, false));
        assert_true(placed[0].address < 0x8000);
        assert_true(placed[1].address >= 0x8000 && placed[1].region->bank <= 0);
        assert_true(placed[2].address >= 0x8000 && placed[2].region->bank < 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(nearly_full_machines_fit),
                                       cmocka_unit_test(overfull_machines_are_refused),
                                       cmocka_unit_test(hotter_pieces_get_the_fast_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
