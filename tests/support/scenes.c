#include "support/scenes.h"

#include "base/spectrum.h"
#include "support/art.h"
#include "support/check.h"
#include "support/paths.h"

enum { SPRITE_FRAMES = 2, PATH_PICTURES = 64, MOST_SPRITES = 64 };

static const Colour BLACK = {0, 0, 0, 255}, WHITE = {255, 255, 255, 255};

static char *save_map(const char *name, const Picture *picture) {
    g_autofree char *folder = g_strconcat("map-", name, NULL), *dir = scratch_dir(folder);
    return art_save(dir, "map.png", picture);
}

static void copy_square(Picture *to, int32_t x, int32_t y, const Picture *from, int32_t left) {
    for (int32_t down = 0; down < from->height && y + down < to->height; down++)
        for (int32_t across = 0; across < from->height && x + across < to->width; across++)
            *picture_at(to, x + across, y + down) = *picture_at(from, left + across, down);
}

char *noise_map(const char *name, uint32_t seed, int32_t width, int32_t height, int32_t kinds,
                bool colour) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Picture) blocks = art_spectrum_noise(seed, 32 * kinds, 32, SPECTRUM_NORMAL);
    for (int32_t i = 0; !colour && i < 32 * 32 * kinds; i++)
        blocks->pixels[i] = g_rand_boolean(random) ? WHITE : BLACK;
    g_autoptr(Picture) map = picture_new(width, height);
    for (int32_t y = 0; y < height; y += 32)
        for (int32_t x = 0; x < width; x += 32)
            copy_square(map, x, y, blocks, 32 * g_rand_int_range(random, 0, kinds));
    return save_map(name, map);
}

char *ledge_map(const char *name, uint32_t seed, int32_t width, int32_t height, int32_t tile,
                int32_t density, bool colour) {
    enum { KINDS = 3 };
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Picture) tiles = picture_new(tile * KINDS, tile), map = picture_new(width, height);
    for (int32_t i = 0; i < tile * tile * KINDS; i++)
        tiles->pixels[i] = g_rand_boolean(random) ? WHITE : BLACK;
    for (int32_t i = 0; i < width * height; i++)
        map->pixels[i] = BLACK;
    int32_t columns = width / tile, rows = height / tile;
    for (int32_t x = 0; x < columns; x++)
        copy_square(map, x * tile, (rows - 1) * tile, tiles, 0);
    for (int32_t left = columns * (rows - 1) * density / 100; left > 0;) {
        int32_t x = g_rand_int_range(random, 0, columns), y = g_rand_int_range(random, 0, rows - 1);
        int32_t kind = g_rand_int_range(random, 0, KINDS);
        bool wall = g_rand_int_range(random, 0, 5) == 0;
        for (int32_t i = g_rand_int_range(random, 1, 7); i > 0 && x < columns && y < rows;
             i--, left--)
            copy_square(map, (wall ? x : x++) * tile, (wall ? y++ : y) * tile, tiles, kind * tile);
    }
    for (int32_t i = 0; colour && i < width * height; i++)
        if (map->pixels[i].red)
            map->pixels[i] = spectrum_colour((uint8_t)(2 + i / width / 8 % 6));
    return save_map(name, map);
}

char *two_colour_map(const char *name, const char *path) {
    g_autoptr(Level) level = art_fit(path, "", true, NULL);
    g_autoptr(Picture) map = picture_new(level->width, level->height);
    for (int32_t y = 0; y < level->height; y++)
        for (int32_t x = 0; x < level->width; x++) {
            const Cell *cell =
                &g_array_index(level->cells, Cell, level->grid[y / 8 * level->columns + x / 8]);
            bool one_colour = memcmp(cell->bits, (uint8_t[8]){0}, 8) == 0;
            *picture_at(map, x, y) =
                one_colour || cell->bits[y % 8] << x % 8 & 0x80 ? BLACK : WHITE;
        }
    return save_map(name, map);
}

static bool shows_colour(const Frame *frame, int32_t x, int32_t y, Colour wanted) {
    if (frame->target->layout != SCREEN_SPECTRUM)
        return frame_bit(frame, x, y) == !wanted.red;
    Colour shown = spectrum_colour(frame_colour(frame, x, y));
    return memcmp(&shown, &wanted, sizeof shown) == 0;
}

void assert_shows_art(const Frame *frame, const int32_t window[4], const Picture *art, int32_t x,
                      int32_t y) {
    for (int32_t down = 0; down < window[3]; down++)
        for (int32_t across = 0; across < window[2]; across++)
            if (!shows_colour(frame, window[0] + across, window[1] + down,
                              *picture_at(art, x + across, y + down)))
                FAIL_TEST("with the camera at %d,%d, pixel %d,%d of the window is not the art's", x,
                          y, across, down);
}

/* A ball with a dark rim and a random face. */
static Colour sprite_pixel(const SceneGame *game, GRand *random, int32_t x, int32_t y) {
    double across = (2.0 * x + 1) / game->sprite_size[0] - 1,
           down = (2.0 * y + 1) / game->sprite_size[1] - 1;
    double reach = across * across + down * down;
    if (game->noisy_sprite ? g_rand_int_range(random, 0, 3) == 0 : reach > 1)
        return (Colour){0};
    return (reach < 0.7 || game->noisy_sprite) && g_rand_boolean(random) ? WHITE : BLACK;
}

static void write_sprite(const SceneGame *game, const char *dir) {
    g_autoptr(GRand) random = g_rand_new_with_seed(game->seed);
    int32_t width = game->sprite_size[0];
    g_autoptr(Picture) sheet = picture_new(width * SPRITE_FRAMES, game->sprite_size[1]);
    for (int32_t y = 0; y < sheet->height; y++)
        for (int32_t x = 0; x < sheet->width; x++)
            *picture_at(sheet, x, y) = sprite_pixel(game, random, x % width, y);
    g_free(art_save(dir, "ball.png", sheet));
}

static int32_t bounce(int32_t at, int32_t limit) {
    return limit > 0 ? ABS(at % (2 * limit) - limit) : 0;
}

/* Where each sprite is in the window, picture by picture. They meet, and take every offset. */
static void write_paths(GString *code, const SceneGame *game) {
    g_autoptr(GRand) random = g_rand_new_with_seed(game->seed + 1);
    int32_t starts[MOST_SPRITES][2];
    for (int32_t i = 0; i < 2 * game->sprites; i++)
        starts[i / 2][i % 2] = g_rand_int_range(random, 0, 1024);
    g_string_append(code, "static const uint8_t PATHS[] = {");
    for (int32_t picture = 0; picture < PATH_PICTURES; picture++)
        for (int32_t i = 0; i < 2 * game->sprites; i++)
            g_string_append_printf(code, "%d,",
                                   bounce(starts[i / 2][i % 2] + picture * (1 + 2 * (i % 3)),
                                          game->window[2 + i % 2] - game->sprite_size[i % 2]));
    g_string_append(code, "0};\nstatic const uint8_t *path = PATHS;\n");
}

static const char COMMON[] =
    "volatile uint16_t logic;\n"
    "uint16_t picture;\n"
    "static int16_t x, y, dx = STEP_X, dy = STEP_Y, limit_x, limit_y;\n"
    "static void spend(uint16_t turns) {\n"
    "    (void)turns;\n"
    "#ifdef __SDCC\n"
    "    __asm__(\"inc hl\\n1$: dec hl\\nld a,h\\nor l\\njr nz,1$\");\n"
    "#endif\n"
    "}\n"
    "static uint16_t state = SEED;\n"
    "static uint16_t chance(uint16_t below) {\n"
    "    state ^= state << 7; state ^= state >> 9; state ^= state << 8;\n"
    "    return state % below;\n"
    "}\n"
    "#define ACROSS if (x == (dx > 0 ? limit_x : 0)) dx = -dx; if (limit_x) x += dx;\n"
    "#define DOWN if (y == (dy > 0 ? limit_y : 0)) dy = -dy; if (limit_y) y += dy;\n";

static const char WILD[] =
    "        if (!chance(6)) {\n"
    "            dx = ((int16_t)chance(3) - 1) * STEP_X;\n"
    "            dy = chance(3) ? 0 : ((int16_t)chance(3) - 1) * STEP_Y;\n"
    "            if (!chance(4)) dx *= 1 + chance(8);\n"
    "            if (!chance(4)) dy *= 1 + chance(8);\n"
    "        }\n"
    "        x = b80_camera_x() + dx;\n"
    "        y = b80_camera_y() + dy;\n"
    "        if (!chance(14)) { x = chance(limit_x + 200) - 100; y = chance(limit_y + 200) - 100; "
    "}\n"
    "        b80_camera(x, y);\n"
    "        x = b80_camera_x();\n"
    "        y = b80_camera_y();\n"
    "        for (uint8_t left = chance(SPRITES + 1); left; left--) {\n"
    "            int16_t across = chance(WIDTH + 2 * SPRITE_WIDTH) - SPRITE_WIDTH;\n"
    "            int16_t down = chance(HEIGHT + 2 * SPRITE_HEIGHT) - SPRITE_HEIGHT;\n"
    "            if (!chance(16)) across += chance(2) ? 256 : -256;\n"
    "            b80_place(&sprite_ball[left & 1], x + across, y + down);\n"
    "        }\n"
    "        if (!chance(3)) spend(chance(4000));\n";

static void write_picture(GString *code, const SceneGame *game) {
    static const char *const MOVES[] = {"", "ACROSS", "ACROSS DOWN"};
    if (game->route == ROUTE_WILD) {
        g_string_append(code, WILD);
        return;
    }
    g_string_append_printf(code, "        %s\n        b80_camera(x, y);\n", MOVES[game->route]);
    for (int32_t i = 0; i < game->sprites; i++)
        g_string_append_printf(code,
                               "        b80_place(&sprite_ball[%d], x + path[%d], y + path[%d]);\n",
                               i % SPRITE_FRAMES, 2 * i, 2 * i + 1);
    g_string_append_printf(code,
                           "        path += 2 * SPRITES;\n"
                           "        if (path == PATHS + 2 * SPRITES * %d) path = PATHS;\n",
                           PATH_PICTURES);
}

static const char *or_nothing(const char *text) {
    return text ? text : "";
}

static char *scene_code(const SceneGame *game) {
    GString *code = g_string_new(NULL);
    g_string_append_printf(
        code,
        "enum { WIDTH = %d, HEIGHT = %d, STEP_X = %d, STEP_Y = %d, SPRITES = %d,\n"
        "       SPRITE_WIDTH = %d, SPRITE_HEIGHT = %d, SEED = %u };\n%s",
        game->window[2], game->window[3], game->step[0], game->step[1], game->sprites,
        game->sprite_size[0], game->sprite_size[1], game->seed % 30000 + 1, COMMON);
    if (game->route != ROUTE_WILD)
        write_paths(code, game);
    g_string_append_printf(code, "%s\nstatic void move(void) {\n%s\n", or_nothing(game->globals),
                           or_nothing(game->each_picture));
    write_picture(code, game);
    g_string_append_printf(code,
                           "}\n"
                           "int main(void) {\n"
                           "    b80_map_use(&map_level);\n"
                           "    b80_camera(INT16_MAX, INT16_MAX);\n"
                           "    limit_x = b80_camera_x();\n"
                           "    limit_y = b80_camera_y();\n"
                           "    y = %s;\n%s\n"
                           "    for (picture = 0; picture < %d; picture++) {\n"
                           "        move();\n"
                           "        spend(logic);\n"
                           "        b80_present();\n"
                           "    }\n"
                           "    b80_wait();\n"
                           "    b80_wait();\n"
                           "    return 0;\n"
                           "}\n",
                           game->route == ROUTE_DIAGONAL ? "0" : "limit_y", or_nothing(game->setup),
                           game->pictures);
    return g_string_free(code, false);
}

char *scene_folder(const SceneGame *given) {
    static const char *const AXES[] = {"none", "x", "xy", "xy"};
    SceneGame game = *given;
    if (!game.window[2])
        memcpy(game.window, (int32_t[]){0, 64, 256, 128}, sizeof game.window);
    if (!game.step[0])
        game.step[0] = game.step[1] = 8;
    if (!game.sprite_size[0])
        game.sprite_size[0] = game.sprite_size[1] = 16;
    game.sprites = game.sprites ? MAX(game.sprites, 0) : 8;

    g_autofree char *settings = g_strdup_printf(
        "[map level]\nfile = %s\n%s\n[sprite ball]\nfile = ball.png\nsize = %dx%d\n%s\n"
        "[view]\nwindow = %d %d %d %d\nstep = %d %d\nscroll = %s\nsprites = %d\n%s\n",
        game.map, or_nothing(game.map_keys), game.sprite_size[0], game.sprite_size[1],
        or_nothing(game.sprite_keys), game.window[0], game.window[1], game.window[2],
        game.window[3], game.step[0], game.step[1], AXES[game.route], game.sprites,
        or_nothing(game.view));
    g_autofree char *code = scene_code(&game);
    char *dir = game_folder(game.name, settings, code);
    write_sprite(&game, dir);
    return dir;
}
