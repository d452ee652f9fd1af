/* The cost of input and motion, called from C. */
#include "support/obstacles.h"
#include "support/play.h"

#include <stdio.h>

enum { COLUMNS = 40, ROWS = 16, TILE = 16, RUNS = 500 };

typedef struct {
    const char *name;
    const char *start;  /* runs once for each `box` */
    const char *before; /* runs for each `box` before each timing; `hits` is its last move's */
    const char *timed;
} Case;

#define MOVE_EIGHT                                                                                 \
    "b80_box *box = boxes; for (uint8_t i = 0; i < 8; i++) all_hits[i] = b80_move(box++)"
#define TURN(speed)                                                                                \
    "if (hits & B80_HIT_LEFT) box->speed_x = " speed ";"                                           \
    "if (hits & B80_HIT_RIGHT) box->speed_x = -" speed ";"
#define BOUNCE(speed)                                                                              \
    TURN(speed)                                                                                    \
    "if (hits & B80_HIT_CEILING) box->speed_y = " speed ";"                                        \
    "if (hits & B80_HIT_FLOOR) box->speed_y = -" speed ";"
#define FALL "box->speed_y += 100;"
#define JUMP "if (hits & B80_HIT_FLOOR) box->speed_y = -1300;"

static const Case CASES[] = {
    {"Eight 12x16 boxes walking, with gravity", "box->speed_x = 300", TURN("300") FALL, MOVE_EIGHT},
    {"Eight 12x16 boxes jumping", "box->speed_x = 300", TURN("300") JUMP FALL, MOVE_EIGHT},
    {"Eight 12x16 boxes at 2 pixels on both axes", "box->speed_x = box->speed_y = 512",
     BOUNCE("512"), MOVE_EIGHT},
    {"Eight 32x32 boxes at 8 pixels on both axes",
     "box->width = box->height = 32; box->speed_x = box->speed_y = 2048", BOUNCE("2048"),
     MOVE_EIGHT},
    {"`b80_overlap`, apart", "", "", "b80_overlap(boxes, boxes + 1)"},
    {"`b80_overlap`, touching", "box->x = 16", "", "b80_overlap(boxes, boxes + 1)"},
    {"`b80_sprites_overlap`, touching", "", "",
     "b80_sprites_overlap(sprite_tile, 1, 2, sprite_tile, 3, 4)"},
    {"A tile's properties at a point", "", "",
     "all_hits[0] = tile_properties[b80_tile_at(boxes[0].x, boxes[0].y)].type"},
    {"`b80_animate`, a new pose one call in five", "", "", "b80_animate(&animator, &WALK, 20)"},
    {"`b80_random`", "", "", "b80_random()"},
    {"`b80_random_below(6)`", "", "", "b80_random_below(6)"},
    {"`b80_buttons`", "", "", "b80_buttons()"},
};

/* A walled room with ledges, and low walls on its floor. */
static void write_room(const char *dir) {
    char tiles[COLUMNS * ROWS + 1] = {0};
    for (int32_t y = 0; y < ROWS; y++)
        for (int32_t x = 0; x < COLUMNS; x++) {
            bool edge = !x || !y || x == COLUMNS - 1 || y == ROWS - 1;
            bool ledge = y % 4 == 1 && (x + y) % 9 < 4;
            bool solid = edge || (y == ROWS - 2 && x % 13 == 0);
            tiles[y * COLUMNS + x] = ".-#"[solid ? 2 : ledge];
        }
    write_obstacles(dir, TILE, COLUMNS, tiles);
}

static char *game_for(const Case *c) {
    g_autofree char *code = g_strdup_printf(
        "static const b80_pose POSES[] = {{sprite_tile, 100}, {sprite_tile + 1, 100}};\n"
        "const b80_animation WALK = {POSES, 2, true};\n"
        "b80_animator animator;\n"
        "b80_box boxes[8], *box;\n"
        "uint8_t all_hits[8], hits;\n"
        "void before(void) {\n"
        "    for (box = boxes; box < boxes + 8; box++) { hits = all_hits[box - boxes]; %s; }\n"
        "}\n"
        "void timed(void) { %s; }\n"
        "int main(void) {\n"
        "    b80_map_use(&map_level);\n"
        "    for (box = boxes; box < boxes + 8; box++) {\n"
        "        box->x = 20 + 71 * (box - boxes), box->y = 100 + (box - boxes);\n"
        "        box->width = 12, box->height = 16;\n"
        "        %s;\n"
        "    }\n"
        "    for (;;) { before(); timed(); }\n"
        "}",
        c->before, c->timed, c->start);
    char *dir = game_folder(
        "bench-motion", OBSTACLES_SETTINGS "[sprite tile]\nfile = tiles.png\nsize = 16x16\n", code);
    write_room(dir);
    return dir;
}

static void print_cost(const char *dir, const char *target) {
    g_autoptr(Play) play = play_start(dir, target, NULL);
    Machine *machine = play->machine;
    int32_t before = machine_symbol(machine, "_before"), timed = machine_symbol(machine, "_timed");
    if (!machine_run_to(machine, before, 100))
        g_error("the game did not start");
    machine_set(machine, REG_IFF, 0);
    int64_t total = 0, worst = 0;
    for (int32_t run = 0; run < RUNS; run++) {
        machine_call(machine, before, 2);
        int64_t cost = machine_call(machine, timed, 2);
        total += cost;
        worst = MAX(worst, cost);
    }
    printf(" %" G_GINT64_FORMAT " | %" G_GINT64_FORMAT " |", total / RUNS, worst);
}

int main(void) {
    puts("## Input and motion\n\n"
         "| T-states | 48K mean | 48K worst | TI-86 mean | TI-86 worst |\n"
         "|---|---|---|---|---|");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *dir = game_for(&CASES[i]);
        printf("| %s |", CASES[i].name);
        print_cost(dir, "zx48");
        print_cost(dir, "ti86");
        putchar('\n');
    }
    return 0;
}
