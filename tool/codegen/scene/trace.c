/* How long the beam can hold up straight code, found by starting it at every T-state of a line. */
#include "base/spectrum.h"
#include "codegen/scene/ring.h"

typedef struct {
    int32_t line_tstates;
    uint8_t waits[8]; /* repeated while the beam fetches */
} Model;

static const Model MODELS[] = {
    {224, {6, 5, 4, 3, 2, 1, 0, 0}},          /* 48K */
    {LONGEST_LINE, {6, 5, 4, 3, 2, 1, 0, 0}}, /* 128K */
    {LONGEST_LINE, {1, 0, 7, 6, 5, 4, 3, 2}}, /* +2A and +3 */
};

Trace trace_new(const Scene *scene) {
    return (Trace){scene, z80_new(), g_array_new(false, false, sizeof(int32_t))};
}

void trace_clear(Trace *trace) {
    z80_free(trace->z);
    g_array_unref(trace->accesses);
}

/* How long before an instruction's end each of its accesses starts, as digits. RRD keeps its
 * address on the bus between its read and its write. */
static const char *leads_of(const char *instruction) {
    if (g_str_has_prefix(instruction, "pop") || g_str_has_prefix(instruction, "push"))
        return "63";
    if (g_str_equal(instruction, "rrd"))
        return "A76543";
    return strchr(instruction, '(') ? "3" : "";
}

void trace_z80(const Trace *trace, bool slow, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) instructions = g_strsplit(text, "; ", -1);
    for (char **instruction = instructions; *instruction; instruction++) {
        z80(trace->z, "%s", *instruction);
        for (const char *lead = leads_of(*instruction); slow && trace->accesses && *lead; lead++) {
            int32_t time = z80_tstates(trace->z) - g_ascii_xdigit_value(*lead);
            g_array_append_val(trace->accesses, time);
        }
    }
}

typedef struct {
    int32_t start, late; /* `late` is the start plus the waits so far */
} Attempt;

static int32_t most_on(const Model *model, const GArray *accesses) {
    Attempt attempts[LONGEST_LINE] = {0};
    int32_t count = model->line_tstates, most = 0;
    for (int32_t i = 0; i < count; i++)
        attempts[i] = (Attempt){i, i};
    for (guint access = 0; access < accesses->len; access++) {
        /* An attempt that is caught by a later one has waited longer, and stands for both. */
        int32_t kept = 0;
        for (int32_t i = 0; i < count; i++) {
            Attempt attempt = attempts[i];
            int32_t along =
                (attempt.late + g_array_index(accesses, int32_t, access)) % model->line_tstates;
            attempt.late += along < SPECTRUM_FETCH_TSTATES ? model->waits[along % 8] : 0;
            if (!kept || attempts[kept - 1].late != attempt.late)
                attempts[kept++] = attempt;
        }
        count = kept;
    }
    for (int32_t i = 0; i < count; i++)
        most = MAX(most, attempts[i].late - attempts[i].start);
    return most;
}

Span trace_tstates(const Trace *trace) {
    const Scene *scene = trace->scene;
    int32_t plain = z80_tstates(trace->z), most = 0;
    for (size_t i = 0; scene_has_beam(scene) && i < G_N_ELEMENTS(MODELS); i++)
        if (MODELS[i].line_tstates >= scene->target->line_tstates) {
            int32_t waits = most_on(&MODELS[i], trace->accesses);
            most = MAX(most, waits);
        }
    return (Span){plain, plain + most};
}
