#include "codegen/z80.h"

#include "codegen/z80_table.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

struct Z80 {
    GString *text;
    int32_t size, tstates;
    bool filled;
};

typedef enum { ABSENT, NAMED, VALUE, MEMORY, INDEXED } OperandKind;

typedef struct {
    OperandKind kind;
    const char *text; /* a register or condition, or the expression without its brackets */
    char index;       /* 'x' or 'y', where IX or IY has a part */
} Operand;

/* ---- Reading operands ---- */

static bool among(const char *word, const char *choices) {
    const size_t length = strlen(word);
    for (const char *at = choices; length && (at = strstr(at, word)) != NULL; at++)
        if ((at == choices || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

/* True for "(a+b)", but not for "(a)+(b)". */
static bool is_bracketed(const char *text) {
    int32_t depth = 0;
    for (const char *at = text; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        if (depth == 0)
            return at != text && at[1] == '\0';
    }
    return false;
}

static Operand read_operand(char *text, bool jumping) {
    if (!text)
        return (Operand){ABSENT, "", 0};
    g_strstrip(text);
    if (among(text, "ixh ixl iyh iyl"))
        return (Operand){NAMED, text, text[1]};
    if (among(text, "a b c d e h l f i r af af' bc de hl sp ix iy (bc) (de) (hl) (sp) (c) "
                    "nz z nc po pe p m") ||
        (jumping && among(text, "(ix) (iy)")))
        return (Operand){NAMED, text, 0};
    if (!is_bracketed(text))
        return (Operand){VALUE, text, 0};
    text[strlen(text) - 1] = '\0';
    text++;
    if (text[0] == 'i' && (text[1] == 'x' || text[1] == 'y') && strchr("+- ", text[2])) {
        const char *displacement = text + 2 + strspn(text + 2, "+ ");
        return (Operand){INDEXED, *displacement ? displacement : "0", text[1]};
    }
    return (Operand){MEMORY, text, 0};
}

/* sdasz80 cuts a number down in silence. Only plain numbers can be judged here. */
static bool in_range(const char *text, long least, long most) {
    char *end = NULL;
    const long value = strtol(text, &end, strchr(text, 'x') ? 16 : 10);
    return *text && (*end || (value >= least && value <= most));
}

static bool matches(const Operand *operand, const char *choices) {
    if (!choices || operand->kind == ABSENT)
        return !choices && operand->kind == ABSENT;
    const char *text = operand->text;
    switch (operand->kind) {
    case NAMED:
        return among(text, choices);
    case INDEXED:
        return among("(ix+D)", choices) && in_range(text, -128, 127);
    case MEMORY:
        return (g_str_equal(choices, "(NN)") && in_range(text, 0, 0xFFFF)) ||
               (g_str_equal(choices, "(N)") && in_range(text, 0, 0xFF));
    default:
        return (g_str_equal(choices, "N") && in_range(text, -128, 0xFF)) ||
               (among(choices, "NN TO") && in_range(text, -0x10000, 0xFFFF)) ||
               (g_str_equal(choices, "BIT") && in_range(text, 0, 7)) ||
               (g_str_equal(choices, "MODE") && in_range(text, 0, 2)) ||
               (g_str_equal(choices, "RST") && in_range(text, 0, 0x38));
    }
}

/* From each name to a list of its rows, in order. */
static void *index_instructions(G_GNUC_UNUSED void *unused) {
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = Z80_INSTRUCTION_COUNT; i-- > 0;) {
        g_auto(GStrv) names = g_strsplit(Z80_INSTRUCTIONS[i].names, " ", -1);
        for (char **name = names; *name; name++)
            g_hash_table_insert(
                index, (void *)g_intern_string(*name),
                g_slist_prepend(g_hash_table_lookup(index, *name), (void *)&Z80_INSTRUCTIONS[i]));
    }
    return index;
}

static const Z80Instruction *find_instruction(const char *name, const Operand operands[2]) {
    static GOnce once = G_ONCE_INIT;
    GHashTable *index = g_once(&once, index_instructions, NULL);
    for (const GSList *link = g_hash_table_lookup(index, name); link; link = link->next) {
        const Z80Instruction *row = link->data;
        if (matches(&operands[0], row->first) && matches(&operands[1], row->second))
            return row;
    }
    return NULL;
}

/* ---- Writing statements ---- */

static void write_operand(GString *out, const Operand *operand, const char *choices) {
    if (operand->kind == INDEXED) {
        g_string_append(out, operand->text[0] == '(' ? "0+" : "");
        g_string_append_printf(out, "%s(i%c)", operand->text, operand->index);
    } else if (operand->kind == MEMORY) {
        g_string_append_printf(out, "(%s)", operand->text);
    } else {
        g_string_append(out, operand->kind == VALUE && choices[0] == 'N' ? "#" : "");
        g_string_append(out, operand->index ? operand->text + 2 : operand->text);
    }
}

/* sdasz80 lacks the undocumented instructions. A half of IX or IY is H or L after a prefix. */
static void write_instruction(GString *out, const char *name, const Operand operands[2],
                              const Z80Instruction *row) {
    if (operands[0].kind == NAMED && g_str_equal(operands[0].text, "f")) {
        g_string_append(out, "\t.db 0xed,0x70 ; in f,(c)\n");
        return;
    }
    for (int32_t i = 0; i < 2; i++) {
        if (operands[i].kind == NAMED && operands[i].index) {
            g_string_append(out, operands[i].index == 'x' ? "\t.db 0xdd ; IX for HL\n"
                                                          : "\t.db 0xfd ; IY for HL\n");
            break;
        }
    }
    g_string_append_c(out, '\t');
    g_string_append(out, name);
    if (row->first) {
        g_string_append(out, !row->second && among(name, Z80_ARITHMETIC) ? " a," : " ");
        write_operand(out, &operands[0], row->first);
    }
    if (row->second) {
        g_string_append_c(out, ',');
        write_operand(out, &operands[1], row->second);
    }
    g_string_append_c(out, '\n');
}

static bool add_instruction(Z80 *z, const char *name, char *first) {
    char *second = strchr(first, ',');
    if (second)
        *second++ = '\0';
    if (second && g_str_equal(g_strchomp(first), "a") && among(name, Z80_ARITHMETIC)) {
        first = second;
        second = NULL;
    }
    const bool jumping = g_str_equal(name, "jp");
    const Operand operands[2] = {read_operand(*first ? first : NULL, jumping),
                                 read_operand(second, jumping)};
    const Z80Instruction *row = find_instruction(name, operands);
    if (!row)
        return false;
    write_instruction(z->text, name, operands, row);
    z->size += row->size;
    z->tstates += row->tstates;
    z->filled = true;
    return true;
}

static bool add_data(Z80 *z, const char *name, const char *list) {
    const int32_t size = name[1] == 'b' ? 1 : 2;
    g_auto(GStrv) values = g_strsplit(list, ",", -1);
    for (char **value = values; *value; value++) {
        if (!in_range(g_strstrip(*value), size == 1 ? -128 : -0x10000, size == 1 ? 0xFF : 0xFFFF))
            return false;
        z->size += size;
    }
    g_string_append_printf(z->text, "\t.%s %s\n", name, list);
    z->filled = true;
    return *values != NULL;
}

/* Takes the statement apart in place. */
static bool add_statement(Z80 *z, char *statement) {
    g_strstrip(statement);
    if (!*statement)
        return true;
    const size_t length = strcspn(statement, " \t:=");
    char *rest = statement + length + strspn(statement + length, " \t");
    const char mark = *rest;
    statement[length] = '\0';
    if (mark == ':') {
        g_string_append_printf(z->text, "%s%s\n", statement,
                               g_ascii_isdigit(*statement) ? ":" : "::");
        return add_statement(z, rest + 1);
    }
    if (mark == '=') {
        g_string_append_printf(z->text, "%s == %s\n", statement, g_strchug(rest + 1));
        return true;
    }
    if (among(statement, "db dw"))
        return add_data(z, statement, rest);
    return add_instruction(z, statement, rest);
}

static void add_statements(Z80 *z, const char *source) {
    g_autofree char *copy = g_strdup(source);
    for (size_t at = 0; source[at];) {
        const size_t length = strcspn(source + at, ";\n");
        copy[at + length] = '\0';
        if (!add_statement(z, copy + at))
            g_error("not a Z80 instruction, or out of range: %.*s", (int)length, source + at);
        at += length + (source[at + length] != '\0');
    }
}

/* ---- The interface ---- */

Z80 *z80_new(void) {
    Z80 *z = g_new0(Z80, 1);
    z->text = g_string_new(NULL);
    return z;
}

void z80_free(Z80 *z) {
    if (z)
        g_string_free(z->text, TRUE);
    g_free(z);
}

void z80(Z80 *z, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *source = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_statements(z, source);
}

void z80_repeat(Z80 *z, int32_t times, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *source = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(Z80) once = z80_new();
    add_statements(once, source);
    for (int32_t i = 0; i < times; i++)
        z80_append(z, once);
}

void z80_bytes(Z80 *z, const uint8_t *bytes, size_t count) {
    enum { PER_LINE = 16 };
    for (size_t i = 0; i < count; i++) {
        char number[8];
        g_snprintf(number, sizeof number, "0x%02x", bytes[i]);
        g_string_append(z->text, i % PER_LINE ? "," : "\t.db ");
        g_string_append(z->text, number);
        if (i % PER_LINE == PER_LINE - 1 || i == count - 1)
            g_string_append_c(z->text, '\n');
    }
    z->size += (int32_t)count;
    z->filled |= count > 0;
}

void z80_space(Z80 *z, int32_t count) {
    g_assert(count >= 0);
    g_string_append_printf(z->text, "\t.ds %d\n", count);
    z->size += count;
}

/* The text keeps its length, as the build remembers how far it has read. */
void z80_release(Z80 *z) {
    g_assert(!z->filled);
    memset(z->text->str, '\n', z->text->len);
    z->size = 0;
}

void z80_comment(Z80 *z, const char *format, ...) {
    enum { LINE_LENGTH = 98 };
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (const char *at = text; *at; at += *at == '\n') {
        g_string_append(z->text, "; ");
        for (int32_t i = 0; i < LINE_LENGTH && *at && *at != '\n'; i++, at++)
            g_string_append_c(z->text, g_ascii_isprint(*at) ? *at : '?');
        g_string_append_c(z->text, '\n');
    }
}

void z80_append(Z80 *z, const Z80 *other) {
    g_string_append_len(z->text, other->text->str, (gssize)other->text->len);
    z->size += other->size;
    z->tstates += other->tstates;
    z->filled |= other->filled;
}

int32_t z80_size(const Z80 *z) {
    return z->size;
}

int32_t z80_tstates(const Z80 *z) {
    return z->tstates;
}

gboolean z80_is_blank(const Z80 *z) {
    return !z->filled;
}

const char *z80_text(const Z80 *z) {
    return z->text->str;
}
