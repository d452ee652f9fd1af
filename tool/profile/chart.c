#include "profile/profile.h"

#include <gif_lib.h> /* for its font */

enum {
    MARGIN = 12,
    LETTER = 8,
    LINE = 13,
    TOP = MARGIN + 3 * LINE,
    SCALE_WIDTH = 7 * LETTER,
    TIMELINE_WIDTH = 600,
    MOST_COLUMNS = 300,
    WIDEST_COLUMN = 12,
    MOST_STACKED = 3,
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
    Colour *colours;      /* of each account */
    int32_t stacked;      /* frames in a column: those of one picture */
    int32_t first, count; /* the frames shown */
    int32_t left, bottom;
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
    int32_t y = chart->bottom + (2 + index / LEGEND_COLUMNS) * LINE;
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

/* The left edge of the column that holds a frame. */
static int32_t column_x(const Chart *chart, int32_t frame) {
    int32_t columns = (chart->count + chart->stacked - 1) / chart->stacked;
    int32_t column = CLAMP(frame - chart->first, 0, columns * chart->stacked) / chart->stacked;
    return chart->left + column * MIN(TIMELINE_WIDTH, columns * WIDEST_COLUMN) / columns;
}

static void draw_frame(const Chart *chart, int32_t frame) {
    const Profile *profile = chart->profile;
    int32_t x = column_x(chart, frame), width = column_x(chart, frame + chart->stacked) - x;
    int32_t top = TOP + (frame - chart->first) % chart->stacked * PROFILE_SLICES;
    for (int32_t slice = 0; slice < PROFILE_SLICES; slice++) {
        int32_t account =
            g_array_index(profile->timeline, uint16_t, frame * PROFILE_SLICES + slice);
        Colour idle = slice >= chart->beam_top && slice < chart->beam_bottom ? BEAM : IDLE;
        fill(chart->picture, x, top + slice, width, 1,
             account == profile->waiting ? idle : chart->colours[account]);
    }
    if (frame % (chart->count > 150 ? 100 : 25) == 0) {
        fill(chart->picture, x, chart->bottom, 1, 4, INK);
        label(chart->picture, x + 3, chart->bottom + 4, "%d", frame);
    }
}

static void draw_misses(const Chart *chart) {
    const GArray *turns = chart->profile->turns;
    for (uint32_t i = 0; i < turns->len; i++) {
        const Turn *turn = &g_array_index(turns, Turn, i);
        int32_t x = column_x(chart, turn->frame - turn->missed);
        if (turn->missed)
            fill(chart->picture, x, TOP - MARK - 2,
                 column_x(chart, turn->frame + chart->stacked - 1) - x, MARK, MISSED);
    }
}

/* The screen lies level with the times at which the beam draws its lines. */
static void draw_screen(const Chart *chart, const Picture *screen, int32_t top) {
    fill(chart->picture, MARGIN - 1, top - 1, screen->width + 2, screen->height + 2, INK);
    for (int32_t y = 0; y < screen->height; y++)
        for (int32_t x = 0; x < screen->width; x++)
            *picture_at(chart->picture, MARGIN + x, top + y) = *picture_at(screen, x, y);
}

static void draw_scale(const Chart *chart, int32_t frame_tstates, int32_t top) {
    int32_t step = frame_tstates > 100000 ? 30000 : 10000;
    for (int32_t time = 0; time < frame_tstates - step / 2; time += step) {
        int32_t y = top + time * PROFILE_SLICES / frame_tstates;
        fill(chart->picture, chart->left - 4, y, 4, 1, INK);
        label(chart->picture, chart->left - SCALE_WIDTH, y - LETTER / 2, "%6d", time);
    }
}

/* Of a long run, the part round the worst frame. */
static void choose_frames(Chart *chart) {
    const Profile *profile = chart->profile;
    chart->stacked = MIN(profile->pace, MOST_STACKED);
    chart->count = MIN(profile->frames, MOST_COLUMNS * chart->stacked);
    if (profile->worst >= 0) {
        int32_t worst = g_array_index(profile->turns, Turn, profile->worst).frame;
        chart->first = CLAMP(worst - chart->count / 2, 0, profile->frames - chart->count);
    }
    chart->bottom = TOP + chart->stacked * PROFILE_SLICES;
}

Picture *profile_chart(const Profile *profile, const Frame *screen) {
    const Target *target = profile->target;
    int32_t frame_tstates = target->tick_tstates * target->ticks_per_frame;
    g_autofree Colour *colours = g_new0(Colour, profile->account_count);
    Chart chart = {
        .profile = profile,
        .colours = colours,
        .left = 2 * MARGIN + target->width + SCALE_WIDTH,
        .beam_top = target->first_pixel * PROFILE_SLICES / frame_tstates,
    };
    if (target->first_pixel)
        chart.beam_bottom = chart.beam_top + target->height;
    choose_frames(&chart);
    chart.picture =
        picture_new(chart.left + TIMELINE_WIDTH + 3 * MARGIN, chart.bottom + 7 * LINE + 4);
    fill(chart.picture, 0, 0, chart.picture->width, chart.picture->height, PAPER);
    label(chart.picture, MARGIN, MARGIN, "%s: frames across, %d to a column; T-states down",
          target->name, chart.stacked);
    draw_legend(&chart);
    for (int32_t frame = chart.first; frame < chart.first + chart.count; frame++)
        draw_frame(&chart, frame);
    draw_misses(&chart);
    g_autoptr(Picture) picture = frame_picture(screen, false);
    for (int32_t top = TOP; top < chart.bottom; top += PROFILE_SLICES) {
        draw_scale(&chart, frame_tstates, top);
        draw_screen(&chart, picture, top + chart.beam_top);
    }
    return chart.picture;
}
