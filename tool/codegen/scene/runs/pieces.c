/* Compiles the code that draws a run. It is packed with its map, so it is made as bytes, and names
 * no address. */
#include "base/spectrum.h"
#include "codegen/scene/runs/runs.h"

/* Opcodes; a register's number is added to those that end in an underscore. */
enum { B, C, D, E, H, L };
enum {
    LD_DE_NN = 0x11,
    ADD_HL_DE = 0x19,
    LD_HL_NN = 0x21,
    INC_HL = 0x23,
    INC_H = 0x24,
    JR_Z = 0x28,
    DEC_HL = 0x2B,
    INC_L = 0x2C,
    DEC_L = 0x2D,
    JR_NC = 0x30,
    STORE_N = 0x36,
    JR_C = 0x38,
    ADD_HL_SP = 0x39,
    INC_A = 0x3C,
    DEC_A = 0x3D,
    LD_E_D = 0x5A,
    LD_H_ = 0x60,
    STORE_ = 0x70,
    ADD_A_E = 0x83,
    SBC_A_A = 0x9F,
    RET_NZ = 0xC0,
    ADD_N = 0xC6,
    RET_NC = 0xD0,
    POP_DE = 0xD1,
    PUSH_DE = 0xD5,
    EXX = 0xD9,
    BITS = 0xCB,
    RES_5_L = 0xAD,
    SET_5_L = 0xED,
    USE_IX = 0xDD,
    JP_HL = 0xE9,
    LD_SP_HL = 0xF9,
    USE_IY = 0xFD,
    CP_N = 0xFE,
};

enum {
    UNKNOWN = -1,
    LINE_TSTATES = 224,
    LIST_WAITS = 18,     /* for the two words of a run, in slow memory */
    SHARED_TSTATES = 61, /* of the code that enters a variant */
};

static void emit(Code *code, int32_t tstates, int32_t count, const uint8_t *bytes) {
    g_assert(code->size + count <= LONGEST_CODE);
    memcpy(code->bytes + code->size, bytes, (size_t)count);
    code->size += count;
    code->plain += tstates;
    code->contended += tstates;
}

#define EMIT(code, tstates, ...)                                                                   \
    emit(code, tstates, sizeof(uint8_t[]){__VA_ARGS__}, (uint8_t[]){__VA_ARGS__})

/* While the beam fetches, the screen takes a write every eight T-states. */
static void wait_to_write(Code *code) {
    code->contended = (code->contended + 7) / 8 * 8;
}

int32_t code_tstates(const Code *code) {
    int64_t plain = code->plain, contended = code->contended;
    int64_t mixed =
        LINE_TSTATES * plain * contended /
        (SPECTRUM_FETCH_TSTATES * plain + (LINE_TSTATES - SPECTRUM_FETCH_TSTATES) * contended);
    return MAX((int32_t)mixed + 1, with_contention(code->plain));
}

/* The cells of a run. Bytes that need no writing may be written all the same, unless rows are
 * paired. Those of the lower row then follow the upper one's. */
typedef struct {
    int32_t width;
    const uint8_t *bytes[WIDEST_PIECE];
    uint32_t masks[WIDEST_PIECE];
} Cells;

static bool is_needed(const Cells *cells, int32_t line) {
    bool needed = false;
    for (int32_t column = 0; column < cells->width; column++)
        needed |= cells->masks[column] >> line & 1;
    return needed;
}

/* Where HL is, and what the registers hold. */
typedef struct {
    Code *code;
    int32_t line, column;
    bool lower;
    int32_t values[E + 1];
} Pen;

static Pen pen_new(Code *code) {
    return (Pen){code, UNKNOWN, 0, false, {UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN}};
}

static void move_across(Pen *pen, int32_t column) {
    for (; pen->column < column; pen->column++)
        EMIT(pen->code, 4, INC_L);
    for (; pen->column > column; pen->column--)
        EMIT(pen->code, 4, DEC_L);
}

static void move_to_row(Pen *pen, bool lower) {
    if (lower != pen->lower)
        EMIT(pen->code, 8, BITS, lower ? SET_5_L : RES_5_L);
    pen->lower = lower;
}

/* Lines are taken downwards, with the attribute before them or after. */
static void move_down(Pen *pen, int32_t line) {
    move_to_row(pen, line >= LOOK_BYTES);
    line %= LOOK_BYTES;
    if (line == LOOK_ATTRIBUTE && pen->line != line) {
        EMIT(pen->code, 4, LD_H_ + B);
        pen->line = line;
    } else if (pen->line == UNKNOWN || pen->line > line) {
        EMIT(pen->code, 4, LD_H_ + C);
        pen->line = 0;
    }
    for (; pen->line < line; pen->line++)
        EMIT(pen->code, 4, INC_H);
}

static void load(Pen *pen, int32_t name, uint8_t value) {
    EMIT(pen->code, 7, (uint8_t)(8 * name + 6), value);
    pen->values[name] = value;
}

static int32_t holder_of(const Pen *pen, uint8_t value) {
    for (int32_t name = B; name <= E; name++)
        if (pen->values[name] == value)
            return name;
    return UNKNOWN;
}

static void store(Pen *pen, uint8_t value) {
    int32_t name = holder_of(pen, value);
    if (name == UNKNOWN)
        EMIT(pen->code, 10, STORE_N, value);
    else
        EMIT(pen->code, 7, (uint8_t)(STORE_ + name));
    wait_to_write(pen->code);
}

typedef struct {
    int32_t line, column;
    uint8_t value;
} Write;

/* To and fro. Gives their number. */
static int32_t list_writes(const Cells *cells, Write *writes) {
    int32_t count = 0;
    for (int32_t line = 0; line < 2 * LOOK_BYTES; line++) {
        bool back = count && 2 * writes[count - 1].column >= cells->width;
        for (int32_t i = 0; i < cells->width; i++) {
            int32_t column = back ? cells->width - 1 - i : i;
            if (cells->masks[column] >> line & 1)
                writes[count++] = (Write){line, column, cells->bytes[column][line]};
        }
    }
    return count;
}

static int32_t uses_of(int32_t value, const Write *writes, int32_t count) {
    int32_t uses = 0;
    for (int32_t i = 0; i < count; i++)
        uses += writes[i].value == value;
    return uses;
}

/* A byte at a time. `spare` has a bit for each register that may hold a value. */
static void draw_by_stores(Pen *pen, const Cells *cells, uint32_t spare) {
    enum { LEAST_USES = 3 };
    Write writes[WIDEST_PIECE * 2 * LOOK_BYTES];
    int32_t count = list_writes(cells, writes);
    for (int32_t i = 0; i < count; i++) {
        uint8_t value = writes[i].value;
        int32_t best = UNKNOWN, least = uses_of(value, writes + i, count - i) - LEAST_USES + 1;
        for (int32_t name = B; holder_of(pen, value) == UNKNOWN && name <= E; name++) {
            int32_t uses = uses_of(pen->values[name], writes + i, count - i);
            if (spare >> name & 1 && uses < least) {
                best = name;
                least = uses;
            }
        }
        if (best != UNKNOWN)
            load(pen, best, value);
        move_down(pen, writes[i].line);
        move_across(pen, writes[i].column);
        store(pen, value);
    }
    move_to_row(pen, false);
    move_across(pen, cells->width - 1);
}

static void push(Pen *pen, uint8_t low, uint8_t high) {
    if (pen->values[E] != low && pen->values[D] != high)
        EMIT(pen->code, 10, LD_DE_NN, low, high);
    else if (pen->values[E] != low)
        load(pen, E, low);
    else if (pen->values[D] != high)
        load(pen, D, high);
    pen->values[E] = low;
    pen->values[D] = high;
    EMIT(pen->code, 8, PUSH_DE);
    wait_to_write(pen->code);
    pen->code->plain += 3;
    pen->code->contended += 8;
}

/* Line by line from the right, through SP. An even width starts past the last cell, where L may
 * carry into H. */
static void draw_by_pushes(Pen *pen, const Cells *cells) {
    enum { LEAST_LEAP = 6 };
    int32_t last = cells->width - 1;
    bool even = cells->width % 2 == 0;
    if (last >= LEAST_LEAP)
        EMIT(pen->code, 21, LD_DE_NN, (uint8_t)last, 0, ADD_HL_DE);
    else
        move_across(pen, last);
    for (int32_t line = 0; line < LOOK_BYTES; line++) {
        if (!is_needed(cells, line))
            continue;
        bool anew = pen->line == UNKNOWN || line == LOOK_ATTRIBUTE;
        if (even && anew && pen->line != UNKNOWN)
            EMIT(pen->code, 6, DEC_HL);
        move_down(pen, line);
        if (even && anew)
            EMIT(pen->code, 6, INC_HL);
        EMIT(pen->code, 6, LD_SP_HL);
        for (int32_t column = last - !even; column > 0; column -= 2)
            push(pen, cells->bytes[column - 1][line], cells->bytes[column][line]);
        if (!even)
            store(pen, cells->bytes[last][line]);
    }
    if (even)
        EMIT(pen->code, 4, DEC_L);
}

static void emit_next(const Scene *scene, Code *code) {
    code->contended += LIST_WAITS;
    if (scene->smooth_x) {
        EMIT(code, 8 + SHARED_TSTATES, USE_IY, JP_HL);
        return;
    }
    EMIT(code, 25, POP_DE, ADD_HL_DE, ADD_A_E);
    EMIT(code, 11, RET_NC, USE_IY, JP_HL);
}

static uint32_t spare_registers(const Scene *scene) {
    return 1U << D | 1U << E | (uint32_t)!scene->colour << B;
}

/* One that pushes keeps SP in the other HL. */
static Code compile_by_lines(const Scene *scene, const Cells *cells, bool pushes) {
    Code code = {0};
    if (pushes && !scene->smooth_x)
        EMIT(&code, 4, EXX);
    if (pushes)
        EMIT(&code, 21, LD_HL_NN, 0, 0, ADD_HL_SP);
    if (pushes || scene->smooth_x)
        EMIT(&code, 4, EXX);
    EMIT(&code, 19, CP_N, (uint8_t)(257 - cells->width), JR_C, 2, USE_IX, JP_HL);
    Pen pen = pen_new(&code);
    if (pushes) {
        draw_by_pushes(&pen, cells);
        EMIT(&code, 14, EXX, LD_SP_HL, EXX);
    } else {
        draw_by_stores(&pen, cells, spare_registers(scene));
    }
    if (cells->width == 2)
        EMIT(&code, 4, INC_A);
    else
        EMIT(&code, 7, ADD_N, (uint8_t)(cells->width - 1));
    emit_next(scene, &code);
    return code;
}

static Code compile_by_cells(const Scene *scene, const Cells *cells) {
    Code code = {0};
    if (scene->smooth_x)
        EMIT(&code, 4, EXX);
    for (int32_t i = 0; i < cells->width; i++) {
        Code before = code;
        if (i)
            EMIT(&code, 15, INC_L, INC_A, JR_Z, 0);
        code.entries[i] = (uint8_t)code.size;
        Pen pen = pen_new(&code);
        draw_by_stores(&pen, &(Cells){1, {cells->bytes[i]}, {cells->masks[i]}},
                       spare_registers(scene));
        int32_t tstates =
            code_tstates(&(Code){.plain = code.plain - before.plain + 15 * !i,
                                 .contended = code.contended - before.contended + 16});
        code.cell_tstates = MAX(code.cell_tstates, tstates);
    }
    emit_next(scene, &code);
    /* At the window's edge it leaves by IY, with a count that any step takes past the end. */
    int32_t exit = code.size - 2;
    if (scene->smooth_x && cells->width > 1) {
        exit = code.size;
        EMIT(&code, 0, DEC_A, USE_IY, JP_HL);
    }
    if (cells->width > 1 && exit - code.entries[1] > INT8_MAX)
        return (Code){0};
    for (int32_t i = 1; i < cells->width; i++)
        code.bytes[code.entries[i] - 1] = (uint8_t)(exit - code.entries[i]);
    return code;
}

Code piece_code(const Scene *scene, const Runs *runs, const Shape *shape, PieceForm form,
                int32_t variant) {
    enum { MOST_BY_CELLS = 7 };
    Cells cells = {.width = shape_width(shape)};
    for (int32_t i = 0; i < cells.width; i++) {
        const Stroke *stroke = painter_stroke(&runs->painter, shape->strokes[i]);
        cells.bytes[i] = (const uint8_t *)stroke->bytes + variant * LOOK_BYTES;
        cells.masks[i] = stroke->mask | stroke->lower_mask << LOOK_BYTES;
    }
    if (scene->paired && form == FORM_BY_PUSHES)
        return (Code){0};
    if (form == FORM_BY_CELLS)
        return cells.width <= MOST_BY_CELLS ? compile_by_cells(scene, &cells) : (Code){0};
    return cells.width > 1 ? compile_by_lines(scene, &cells, form == FORM_BY_PUSHES) : (Code){0};
}

/* The code for a fill lies two bytes before that for a live run. */
Code piece_stub(const Scene *scene, int32_t kind) {
    Code code = {0};
    if (scene->smooth_x)
        EMIT(&code, 4, EXX);
    if (kind == RUN_FILL)
        EMIT(&code, 20, USE_IX, DEC_HL, USE_IX, DEC_HL);
    /* It passes to its last cell, or to the window's. */
    if (kind == RUN_IDLE)
        EMIT(&code, 52, POP_DE, PUSH_DE, LD_E_D, ADD_HL_DE, ADD_A_E, JR_NC, 1, SBC_A_A);
    if (kind <= RUN_EMPTY)
        emit_next(scene, &code);
    else
        EMIT(&code, 8, USE_IX, JP_HL);
    return code;
}

Code piece_look(const Scene *scene, const Looks *looks, uint32_t look) {
    uint8_t bytes[LOOK_BYTES];
    look_bytes(looks, look, 0, bytes);
    Code code = {0};
    Pen pen = pen_new(&code);
    bool still = look < looks->first_animated;
    if (still)
        pen.values[D] = looks->blank[0];
    draw_by_stores(&pen, &(Cells){1, {bytes}, {scene->inks ? 0x1FF : 0xFF}}, still << E);
    EMIT(&code, 19, INC_L, DEC_A, RET_NZ, USE_IY, JP_HL);
    code.contended += LIST_WAITS / 2;
    return code;
}
