#include "profile/profile.h"

#include <gif_lib.h> /* for its font */

enum {
    MARGIN = 12,
    LETTER = 8,
    LINE = 13,
    TOP = MARGIN + 3 * LINE,
    SCALE_WIDTH = 7 * LETTER,
    TIMELINE_WIDTH = 600,
    WIDEST_COLUMN = 12,
    LEGEND_COLUMNS = 3,
    MARK = 6,
};

static const Colour PAPER = {255, 255, 255, 255}, INK = {40, 40, 40, 255},
                    BEAM = {226, 230, 236, 255}, IDLE = {244, 245, 247, 255},
                    OTHERS = {150, 150, 150, 255}, MISSED = {220, 20, 40, 255};
/* For the largest accounts, in order. */
static const Colour COLOURS[] = {
    {0, 114, 178, 255},  {230, 159, 0, 255}, {0, 158, 115, 255},  {204, 121, 167, 255},
    {86, 180, 233, 255}, {213, 94, 0, 255},  {110, 70, 170, 255}, {200, 205, 60, 255},
    {120, 75, 40, 255},  {20, 40, 90, 255},
};

typedef struct {
    const Profile *profile;
    Picture *picture;
    Colour *colours; /* of each account */
    int32_t left, column_width;
    int32_t first, count;          /* the frames shown */
    int32_t beam_top, beam_bottom; /* the slices in which the beam draws the screen */
} Chart;

static void fill(Picture *picture, int32_t x, int32_t y, int32_t width, int32_t height,
                 Colour colour) {
    for (int32_t row = y; row < MIN(y + height, picture->height); row++)
        for (int32_t column = x; column < MIN(x + width, picture->width); column++)
            *picture_at(picture, column, row) = colour;
}

G_GNUC_PRINTF(4, 5)
static void label(Picture *picture, int32_t x, int32_t y, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (const char *letter = text; *letter; letter++, x += LETTER)
        for (int32_t i = 0; i < LETTER * LETTER; i++)
            if (GifAsciiTable8x8[*letter & 0x7F][i / LETTER] & 0x80 >> i % LETTER)
                fill(picture, x + i % LETTER, y + i / LETTER, 1, 1, INK);
}

static void add_legend(const Chart *chart, int32_t index, Colour colour, const char *name) {
    int32_t x = MARGIN + index % LEGEND_COLUMNS * (chart->picture->width / LEGEND_COLUMNS);
    int32_t y = TOP + PROFILE_SLICES + (2 + index / LEGEND_COLUMNS) * LINE;
    fill(chart->picture, x, y - 1, 2 * LETTER, LETTER + 2, colour);
    label(chart->picture, x + 3 * LETTER, y, "%.34s", name);
}

/* Gives the accounts their colours, too. */
static void draw_legend(const Chart *chart) {
    const Profile *profile = chart->profile;
    g_autoptr(GArray) ranking = profile_ranking(profile);
    int32_t count = 0;
    for (uint32_t i = 0; i < ranking->len; i++) {
        int32_t account = g_array_index(ranking, int32_t, i);
        chart->colours[account] = OTHERS;
        if (account != profile->waiting && count < (int32_t)G_N_ELEMENTS(COLOURS)) {
            chart->colours[account] = COLOURS[count];
            add_legend(chart, count, COLOURS[count], profile->accounts[account].name);
            count++;
        }
    }
    if ((int32_t)ranking->len > count + 1)
        add_legend(chart, count++, OTHERS, "other functions");
    add_legend(chart, count++, IDLE, "waiting");
    if (chart->beam_bottom)
        add_legend(chart, count++, BEAM, "waiting, beam on the screen");
    add_legend(chart, count, MISSED, "a late picture (marked above)");
}

static void draw_timeline(const Chart *chart) {
    const Profile *profile = chart->profile;
    for (int32_t i = 0; i < chart->count * PROFILE_SLICES; i++) {
        int32_t account =
            g_array_index(profile->timeline, uint16_t, chart->first * PROFILE_SLICES + i);
        int32_t slice = i % PROFILE_SLICES;
        Colour idle = slice >= chart->beam_top && slice < chart->beam_bottom ? BEAM : IDLE;
        fill(chart->picture, chart->left + i / PROFILE_SLICES * chart->column_width, TOP + slice,
             chart->column_width, 1, account == profile->waiting ? idle : chart->colours[account]);
    }
    for (uint32_t i = 0; i < profile->turns->len; i++) {
        const Turn *turn = &g_array_index(profile->turns, Turn, i);
        int32_t from = MAX(turn->frame - turn->missed - chart->first, 0);
        int32_t to = MIN(turn->frame - chart->first, chart->count);
        fill(chart->picture, chart->left + from * chart->column_width, TOP - MARK - 2,
             (to - from) * chart->column_width, MARK, MISSED);
    }
    int32_t every = chart->column_width > 2 ? 25 : 100;
    for (int32_t i = 0; i < chart->count; i++) {
        int32_t x = chart->left + i * chart->column_width;
        if ((chart->first + i) % every)
            continue;
        fill(chart->picture, x, TOP + PROFILE_SLICES, 1, 4, INK);
        label(chart->picture, x + 3, TOP + PROFILE_SLICES + 4, "%d", chart->first + i);
    }
}

/* The screen lies level with the times at which the beam draws its lines. */
static void draw_screen(const Chart *chart, const Frame *frame) {
    g_autoptr(Picture) screen = frame_picture(frame, false);
    fill(chart->picture, MARGIN - 1, TOP + chart->beam_top - 1, screen->width + 2,
         screen->height + 2, INK);
    for (int32_t y = 0; y < screen->height; y++)
        for (int32_t x = 0; x < screen->width; x++)
            *picture_at(chart->picture, MARGIN + x, TOP + chart->beam_top + y) =
                *picture_at(screen, x, y);
}

static void draw_scale(const Chart *chart, int32_t frame_tstates) {
    int32_t step = frame_tstates > 100000 ? 30000 : 10000;
    for (int32_t time = 0; time < frame_tstates; time += step) {
        int32_t y = TOP + time * PROFILE_SLICES / frame_tstates;
        fill(chart->picture, chart->left - 4, y, 4, 1, INK);
        label(chart->picture, chart->left - SCALE_WIDTH, y - LETTER / 2, "%6d", time);
    }
}

Picture *profile_chart(const Profile *profile, const Frame *screen) {
    const Target *target = profile->target;
    int32_t frame_tstates = target->tick_tstates * target->ticks_per_frame;
    g_autofree Colour *colours = g_new0(Colour, profile->account_count);
    Chart chart = {
        .profile = profile,
        .colours = colours,
        .left = 2 * MARGIN + target->width + SCALE_WIDTH,
        .column_width = CLAMP(TIMELINE_WIDTH / profile->frames, 1, WIDEST_COLUMN),
        .count = MIN(profile->frames, TIMELINE_WIDTH),
        .beam_top = target->first_pixel * PROFILE_SLICES / frame_tstates,
    };
    if (target->first_pixel)
        chart.beam_bottom = chart.beam_top + target->height;
    if (profile->worst >= 0) { /* of a long run, the part round the worst frame */
        int32_t worst = g_array_index(profile->turns, Turn, profile->worst).frame;
        chart.first = CLAMP(worst - chart.count / 2, 0, profile->frames - chart.count);
    }
    chart.picture =
        picture_new(chart.left + TIMELINE_WIDTH + 3 * MARGIN, TOP + PROFILE_SLICES + 7 * LINE + 4);
    fill(chart.picture, 0, 0, chart.picture->width, chart.picture->height, PAPER);
    label(chart.picture, MARGIN, MARGIN,
          "%s: a column for each frame, with T-states running down it", target->name);
    draw_legend(&chart);
    draw_timeline(&chart);
    draw_scale(&chart, frame_tstates);
    draw_screen(&chart, screen);
    return chart.picture;
}
