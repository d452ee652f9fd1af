/* b80_sprite_clipped on seeded sizes, shifts and cuts: its pixels, and its time against the bound
 * that a scene relies on. */
#include "codegen/sprite_layout.h"
#include "support/cases.h"
#include "support/play.h"
#include "support/sheets.h"

/* The hook always takes the 52 T-states that sprites allow for. Its rows are 16 bytes apart, and
 * may cross a page anywhere. */
static const char GAME[] =
    "const b80_sprite *const frames[] = {sprite_a, FILLER};\n"
    "void hook(void) __naked {\n"
    "    __asm__(\"ld b,#8\\nld a,l\\nadd a,#16\\nld l,a\\nld a,h\\nadc a,#0xF8\\nld h,a\\n\"\n"
    "            \"ret nc\\nret\\ncall b80_sprite_clipped\");\n"
    "}\n"
    "int main(void) { for (;;) {} }";

typedef struct {
    const char *name, *target, *form;
    int32_t widths[2], most_height;
    /* Frames of a large second sprite, whose last has no edge copies. */
    int32_t fillers;
    const char *filler_form;
    const char *routine; /* a label that shows that the game has the routine under test */
} Case;

static const Case CASES[] = {
    {"narrow columns", "zx48", "smallest", {1, 8}, 20, 0, NULL, "sprite_columns"},
    {"wide columns", "zx48", "smallest", {17, 64}, 64, 0, NULL, "sprite_columns"},
    {"pairs", "zx48", "shifted", {9, 16}, 64, 0, NULL, "put_pair_line"},
    {"copies", "zx48", "preshifted", {1, 64}, 64, 0, NULL, "sprite_edge_tables"},
    {"copies beside code", "zx48", "compiled", {1, 24}, 24, 14, "compiled", "sprite_edge_tables"},
    {"copies beside none", "zx48", "compiled", {1, 24}, 24, 1, "smallest", "sprite_edge_tables"},
    {"LCD columns", "ti86", "smallest", {17, 64}, 48, 0, NULL, "sprite_columns"},
    {"LCD pairs", "ti86", "smallest", {9, 16}, 48, 0, NULL, "put_pair_line"},
    {"LCD copies", "ti86", "preshifted", {1, 32}, 40, 0, NULL, "sprite_edge_tables"},
    {"LCD copies beside code", "ti86", "compiled", {1, 16}, 16, 0, NULL, "sprite_edge_tables"},
};

typedef struct {
    Machine *machine;
    int32_t frame, width, height;
} Subject;

typedef struct {
    int32_t shift;
    int32_t phase;  /* the first line's y & 7 */
    int32_t offset; /* of the first byte in its page */
    int32_t column, columns, line, lines;
} Draw;

static int32_t columns_at(const Subject *subject, int32_t shift) {
    return (subject->width + shift + 7) / 8;
}

static int32_t place_of(const Target *target, const Draw *draw, int32_t column, int32_t line) {
    const int32_t y = draw->phase + line;
    return draw->offset + column +
           (target->layout == SCREEN_SPECTRUM ? y % 8 * 256 + y / 8 * 16 : line * 16);
}

/* Plane 0 is the opaque pixels and 1 the dark ones. */
static uint8_t shifted_bits(const Subject *subject, int32_t plane, int32_t shift, int32_t column,
                            int32_t line) {
    const int32_t columns = columns_at(subject, 0);
    const int32_t own = machine_peek_word(subject->machine, subject->frame + SPRITE_PIXELS) +
                        2 * (line * columns + column) + plane;
    const int32_t left = column > 0 ? machine_peek(subject->machine, own - 2) : 0;
    const int32_t right = column < columns ? machine_peek(subject->machine, own) : 0;
    return (uint8_t)((left << 8 | right) >> shift);
}

/* Gives its time. */
static int32_t check_draw(const Subject *subject, const Draw *draw) {
    enum { LCD_BYTES = 1024, MOST_BYTES = 2560 };
    Machine *machine = subject->machine;
    const Target *target = machine_target(machine);
    const int32_t size = target->layout == SCREEN_SPECTRUM ? MOST_BYTES : LCD_BYTES;
    uint8_t expected[MOST_BYTES];
    for (int32_t i = 0; i < size; i++)
        expected[i] = (uint8_t)(i * 37 + i / 16);
    machine_poke_bytes(machine, target->pages[0], expected, size);
    for (int32_t i = 0; i < draw->lines * draw->columns; i++) {
        const int32_t column = i % draw->columns, line = i / draw->columns;
        uint8_t *byte = &expected[place_of(target, draw, column, line)];
        *byte &= (uint8_t)~shifted_bits(subject, 0, draw->shift, draw->column + column,
                                        draw->line + line);
        *byte |= shifted_bits(subject, 1, draw->shift, draw->column + column, draw->line + line);
    }
    const uint8_t part[] = {(uint8_t)draw->column, (uint8_t)draw->columns, (uint8_t)draw->line,
                            (uint8_t)draw->lines};
    machine_poke_bytes(machine, machine_symbol(machine, "b80_clip_column"), part, sizeof part);
    machine_set(machine, REG_HL, (uint16_t)(target->pages[0] + place_of(target, draw, 0, 0)));
    machine_set(machine, REG_DE, (uint16_t)subject->frame);
    machine_set(machine, REG_BC, (uint16_t)((8 - draw->phase) << 8 | draw->shift));
    machine_set(machine, REG_IY, (uint16_t)machine_symbol(machine, "_hook"));
    const int64_t time = machine_call(machine, machine_symbol(machine, "b80_sprite_clipped"), 50);
    assert_true(time > 0);
    for (int32_t i = 0; i < size; i++)
        if (machine_peek(machine, target->pages[0] + i) != expected[i])
            FAIL_TEST("%dx%d at shift %d, columns %d+%d, lines %d+%d: byte %d is wrong",
                      subject->width, subject->height, draw->shift, draw->column, draw->columns,
                      draw->line, draw->lines, i);
    return (int32_t)time;
}

/* As often as not it cuts off little, as those take the longest. */
static void cut(int32_t whole, int32_t *first, int32_t *count, GRand *random) {
    const int32_t most = g_rand_boolean(random) ? MIN(whole, 2) : whole;
    const int32_t lost = g_rand_int_range(random, 0, most);
    *first = g_rand_int_range(random, 0, lost + 1);
    *count = whole - lost;
}

static void check_frame(Machine *machine, int32_t frame, GRand *random) {
    enum { DRAWS = 500, UNIT = 256, LARGEST_COST = 255, SLACK = 200 };
    const Subject subject = {machine, frame, machine_peek(machine, frame + SPRITE_WIDTH),
                             machine_peek(machine, frame + SPRITE_HEIGHT)};
    int32_t longest = 0;
    for (int32_t i = 0; i < DRAWS; i++) {
        Draw draw = {.shift = i % 2 ? 7 : i / 2 % 8, .phase = g_rand_int_range(random, 0, 8)};
        draw.offset = g_rand_int_range(random, i % 3 ? 0 : 240, 256);
        cut(columns_at(&subject, draw.shift), &draw.column, &draw.columns, random);
        cut(subject.height, &draw.line, &draw.lines, random);
        const int32_t time = check_draw(&subject, &draw);
        if (draw.columns < columns_at(&subject, draw.shift))
            longest = MAX(longest, time);
    }
    const int32_t cost = machine_peek(machine, frame + SPRITE_CLIPPED_COST);
    const int32_t least = (cost - 1) * UNIT - SLACK - longest / 100;
    if (cost < LARGEST_COST && (longest > cost * UNIT || (longest && longest < least)))
        FAIL_TEST("%dx%d took up to %d T, and its bound is %d", subject.width, subject.height,
                  longest, cost * UNIT);
}

static Play *start(const Case *row, int32_t width, int32_t height) {
    g_autoptr(GString) settings = g_string_new(NULL);
    g_string_printf(settings, "[sprite a]\nfile = a.png\nform = %s\n", row->form);
    if (row->fillers)
        g_string_append_printf(settings, "[sprite b]\nfile = b.png\nsize = 64x16\nform = %s\n",
                               row->filler_form);
    g_autofree char *code = g_strconcat(
        "#define FILLER ", row->fillers ? "&sprite_b[sprite_b_count - 1]\n" : "0\n", GAME, NULL);
    g_autofree char *dir = game_folder("clipping", settings->str, code);
    sheet_write(dir, "a.png", SHEET_NOISE, 7, width, height, 1);
    if (row->fillers)
        sheet_write(dir, "b.png", SHEET_SPARSE, 8, 64, 16, row->fillers);
    Play *play = play_start(dir, row->target, &(MachineOptions){.no_contention = true});
    machine_set(play->machine, REG_IFF, 0);
    return play;
}

static void parts_are_drawn_within_their_bound(void **state) {
    const Case *row = *state;
    for (uint32_t seed = 0; seed < seed_count(4); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed + g_str_hash(row->name));
        /* The first two have the least size and the greatest. */
        const int32_t width = seed < 2
                                  ? row->widths[seed]
                                  : g_rand_int_range(random, row->widths[0], row->widths[1] + 1);
        const int32_t height = seed < 2 ? (seed ? row->most_height : 1)
                                        : g_rand_int_range(random, 1, row->most_height + 1);
        g_autoptr(Play) play = start(row, width, height);
        assert_true(machine_symbol(play->machine, row->routine) >= 0);
        const int32_t frames = machine_symbol(play->machine, "_frames");
        check_frame(play->machine, machine_peek_word(play->machine, frames), random);
        if (row->fillers) {
            g_autofree char *copies = g_strdup_printf("edges_%d_b", row->fillers - 1);
            assert_int_equal(machine_symbol(play->machine, copies), -1);
            check_frame(play->machine, machine_peek_word(play->machine, frames + 2), random);
        }
    }
}

int main(void) {
    return RUN_CASES(CASES, parts_are_drawn_within_their_bound);
}
