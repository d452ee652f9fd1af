/* The registers that each routine keeps, and what sprites promise a scene, checked by running. */
#include "codegen/sprite_layout.h"
#include "support/check.h"
#include "support/play.h"
#include "support/sheets.h"

#include <string.h>

static const char *const FORMS[] = {"smallest", "shifted", "preshifted", "compiled", "unrolled"};

static int32_t symbol(Machine *machine, const char *name) {
    const int32_t value = machine_symbol(machine, name);
    if (value < 0)
        FAIL_TEST("no symbol %s", name);
    return value;
}

static Play *start(const char *target, const char *form, int32_t width, int32_t height,
                   const char *code) {
    g_autofree char *settings =
        g_strdup_printf("[sprite a]\nfile = a.png\nform = %s\nink = red\n", form);
    g_autofree char *dir = game_folder("registers", settings, code);
    sheet_write(dir, "a.png", SHEET_NOISE, 7, width, height, 1);
    Play *play = play_start(dir, target, &(MachineOptions){.no_contention = true});
    machine_set(play->machine, REG_IFF, 0);
    return play;
}

/* Calls a routine with junk in every register but those that `given` has a bit for. */
static int64_t call_keeping(Machine *machine, int32_t address, uint32_t given, uint32_t kept,
                            GRand *random) {
    uint16_t before[REG_PC];
    for (Register reg = 0; reg < REG_PC; reg++) {
        if (!(given >> reg & 1))
            machine_set(machine, reg, (uint16_t)g_rand_int(random));
        before[reg] = machine_get(machine, reg);
    }
    const int64_t time = machine_call(machine, address, 50);
    assert_true(time > 0);
    for (Register reg = 0; reg < REG_PC; reg++)
        if (kept >> reg & 1 && machine_get(machine, reg) != before[reg])
            FAIL_TEST("the routine at 0x%04X changed register %d", address, reg);
    assert_int_equal(machine_get(machine, REG_IFF), 0);
    return time;
}

enum {
    ALL_MAIN = 1 << REG_AF | 1 << REG_BC | 1 << REG_DE | 1 << REG_HL,
    ALTERNATES = 1 << REG_AF_ALT | 1 << REG_BC_ALT | 1 << REG_DE_ALT | 1 << REG_HL_ALT,
    IX = 1 << REG_IX,
    IY = 1 << REG_IY,
    PIXEL = IX | IY | 1 << REG_BC | ALTERNATES,
};

/* Each call's arguments, in SDCC's order: F a frame, W a word, B a byte, T text. */
static const struct {
    const char *symbol, *in_hl, *stack;
    uint32_t kept;
} CALLS[] = {
    {"_b80_clear", "W", "", IX | IY | ALTERNATES},
    {"_b80_pixel_set_yx", "W", "", PIXEL},
    {"_b80_pixel_reset_yx", "W", "", PIXEL},
    {"_b80_pixel_xor_yx", "W", "", PIXEL},
    {"_b80_pixel_test_yx", "W", "", PIXEL},
    {"_b80_pixel_address_yx", "W", "", PIXEL},
    {"_b80_put", "F", "W", IX},
    {"_b80_put_or", "F", "W", IX},
    {"_b80_put_xor", "F", "W", IX},
    {"_b80_put_aligned_at", "F", "", IX},
    {"_b80_line", "W", "BWW", IX},
    {"_b80_fill", "W", "BWW", IX},
    {"_b80_text", "W", "T", IX},
    {"_b80_number", "W", "BW", IX},
    {"_b80_text_pen", "W", "", PIXEL | 1 << REG_DE | 1 << REG_HL},
    {"_b80_colour", "W", "BBB", IX},
    {"_b80_border", "W", "", PIXEL | 1 << REG_DE | 1 << REG_HL},
};

static const char EVERY_CALL[] =
    "const char words[] = \"Hi\";\n"
    "void all(void) {\n"
    "    b80_clear(); b80_pixel_set(1, 1); b80_pixel_reset(1, 1); b80_pixel_xor(1, 1);\n"
    "    b80_pixel_test(1, 1); b80_pixel_address(1, 1); b80_put(sprite_a, 0, 0);\n"
    "    b80_put_or(sprite_a, 0, 0); b80_put_xor(sprite_a, 0, 0); b80_put_aligned(sprite_a, 0, "
    "0);\n"
    "    b80_line(0, 0, 1, 1, 1); b80_fill(0, 0, 1, 1, 1); b80_number(0, 0, 1, 1);\n"
    "    b80_colour(0, 0, 1, 1, 1); b80_border(1);\n"
    "}\n"
    "int main(void) { for (;;) {} }";

static uint16_t argument(Machine *machine, char kind, GRand *random) {
    return (uint16_t)(kind == 'F'   ? symbol(machine, "_sprite_a")
                      : kind == 'T' ? symbol(machine, "_words")
                      : kind == 'B' ? g_rand_int_range(random, 0, 3)
                                    : g_rand_int_range(random, -20, 140));
}

/* Each routine is reached through a few instructions, written over all(), that push its arguments.
 */
static void calls_keep_their_registers(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int32_t i = 0; i < 8; i++) {
        g_autoptr(Play) play = start(i < 5 ? "zx48" : "ti86", FORMS[i % 5], 5, 3, EVERY_CALL);
        Machine *machine = play->machine;
        const int32_t stub = symbol(machine, "_all");
        for (size_t n = 0; n < G_N_ELEMENTS(CALLS) * 20; n++) {
            const size_t call = n % G_N_ELEMENTS(CALLS);
            int32_t at = stub;
            for (const char *kind = CALLS[call].stack; *kind; kind++) {
                const uint16_t value = argument(machine, *kind, random);
                /* LD BC,nn; PUSH BC; and for a byte, INC SP. */
                const uint8_t push[] = {0x01, (uint8_t)value,
                                        (uint8_t)(*kind == 'B' ? value : value >> 8), 0xC5,
                                        *kind == 'B' ? 0x33 : 0};
                machine_poke_bytes(machine, at, push, sizeof push);
                at += (int32_t)sizeof push;
            }
            machine_poke_bytes(machine, at, (const uint8_t[]){0xCD, 0, 0, 0xC9}, 4);
            machine_poke_word(machine, at + 1, (uint16_t)symbol(machine, CALLS[call].symbol));
            machine_set(machine, REG_HL, argument(machine, *CALLS[call].in_hl, random));
            machine_set(machine, REG_DE, argument(machine, 'W', random));
            const uint16_t stack = machine_get(machine, REG_SP);
            call_keeping(machine, stub, 1 << REG_HL | 1 << REG_DE, CALLS[call].kept, random);
            assert_int_equal(machine_get(machine, REG_SP), stack);
        }
    }
}

/* ---- Scenes ---- */

/* The hook takes the 52 T-states that sprites allow for, and spoils AF. */
static const char SCENE[] =
    "const b80_sprite *frame = sprite_a;\n"
    "void hook(void) __naked {\n"
    "    __asm__(\"ld b,#8\\nld a,l\\nadd a,#32\\nld l,a\\nret c\\nld a,h\\nsub #8\\nld h,a\\n\"\n"
    "            \"ret\\ncall b80_sprite_clipped\");\n"
    "}\n"
    "int main(void) { b80_put(frame, 0, 0); for (;;) {} }";

typedef struct {
    int32_t column, columns, line, lines;
} Part;

enum { SURFACE_BYTES = 2048 };

static int32_t address_of(const Target *target, int32_t column, int32_t y) {
    return target->pages[0] + column +
           (target->layout == SCREEN_SPECTRUM ? y % 8 * 256 + y / 8 * 32 : y * 16);
}

/* Draws on a pattern in the first 64 lines, through the masked routine or the clipping one. */
static void draw_part(Machine *machine, int32_t shift, int32_t y, const Part *part,
                      uint8_t surface[SURFACE_BYTES], GRand *random) {
    const Target *target = machine_target(machine);
    const int32_t size = target->width / 8 * 64;
    for (int32_t i = 0; i < size; i++)
        machine_poke(machine, target->pages[0] + i, (uint8_t)(i * 37 + i / 16));
    const int32_t frame = symbol(machine, "_sprite_a");
    const int32_t table = machine_peek_word(machine, frame + SPRITE_MASKED);
    int32_t routine = machine_peek_word(machine, table + 2 * shift);
    if (part) {
        routine = symbol(machine, "b80_sprite_clipped");
        machine_poke(machine, symbol(machine, "b80_clip_column"), (uint8_t)part->column);
        machine_poke(machine, symbol(machine, "b80_clip_columns"), (uint8_t)part->columns);
        machine_poke(machine, symbol(machine, "b80_clip_line"), (uint8_t)part->line);
        machine_poke(machine, symbol(machine, "b80_clip_lines"), (uint8_t)part->lines);
        y += part->line;
    }
    machine_set(machine, REG_HL, (uint16_t)address_of(target, 2 + (part ? part->column : 0), y));
    machine_set(machine, REG_DE, (uint16_t)frame);
    machine_set(machine, REG_BC, (uint16_t)((8 - y % 8) << 8 | shift));
    machine_set(machine, REG_IY, (uint16_t)symbol(machine, "_hook"));
    const int64_t time =
        call_keeping(machine, routine, (ALL_MAIN & ~(1 << REG_AF)) | IY, IX | IY, random);
    const int32_t bound = 256 * machine_peek(machine, frame + SPRITE_COST);
    if (!part)
        assert_in_range(time, (bound - 256) / 2, bound);
    for (int32_t i = 0; i < size; i++)
        surface[i] = machine_peek(machine, target->pages[0] + i);
}

/* Inside the part it must be as the whole frame, and outside as the pattern. */
static void assert_part(const Target *target, int32_t y, const Part *part, const uint8_t *whole,
                        const uint8_t *drawn) {
    for (int32_t line = 0; line < 64; line++) {
        for (int32_t column = 0; column < target->width / 8; column++) {
            const int32_t i = address_of(target, column, line) - target->pages[0];
            const bool inside = (uint32_t)(column - 2 - part->column) < (uint32_t)part->columns &&
                                (uint32_t)(line - y - part->line) < (uint32_t)part->lines;
            assert_int_equal(drawn[i], inside ? whole[i] : (uint8_t)(i * 37 + i / 16));
        }
    }
}

static void sprites_keep_their_promises_to_scenes(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int32_t i = 0; i < 9; i++) {
        const int32_t width = i == 4 ? 8 : 19;
        const int32_t height = i == 4 ? 10 : 18;
        g_autoptr(Play) play = start(i < 5 ? "zx48" : "ti86", FORMS[i % 5], width, height, SCENE);
        for (int32_t at = 0; at < 64; at++) {
            const int32_t shift = at % 8;
            const int32_t y = 3 + at / 8;
            uint8_t whole[SURFACE_BYTES] = {0};
            uint8_t drawn[SURFACE_BYTES] = {0};
            draw_part(play->machine, shift, y, NULL, whole, random);
            const Part all = {0, (width + shift + 7) / 8, 0, height};
            assert_part(play->game->target, y, &all, whole, whole);
            Part part = all;
            for (int32_t n = 0; n < 4; n++) {
                draw_part(play->machine, shift, y, &part, drawn, random);
                assert_part(play->game->target, y, &part, whole, drawn);
                part.column = g_rand_int_range(random, 0, all.columns);
                part.columns = g_rand_int_range(random, 0, all.columns - part.column) + 1;
                part.line = g_rand_int_range(random, 0, height);
                part.lines = g_rand_int_range(random, 0, height - part.line) + 1;
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_keep_their_registers),
        cmocka_unit_test(sprites_keep_their_promises_to_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
