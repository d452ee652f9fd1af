/* Pre-shifted sprites. A copy lists its bytes in the order that they are drawn: the first line
 * rightwards, the next leftwards, and so on. For each byte of the screen, a masked copy has the
 * bits to keep and then those to set. */
#include "codegen/sprite.h"

int32_t sprite_copy_offset(const Art *art, Mode mode, int32_t shift) {
    int32_t columns = 0;
    while (shift-- > 0)
        columns += art_columns(art, shift);
    return columns * art->height * (mode == MODE_MASKED ? 2 : 1);
}

static void emit_copy(const Art *art, Mode mode, int32_t shift, Z80 *z) {
    const int32_t columns = art_columns(art, shift);
    uint8_t bytes[SPRITE_LARGEST * SPRITE_MOST_COLUMNS * 2];
    size_t count = 0;
    for (int32_t line = 0; line < art->height; line++) {
        for (int32_t i = 0; i < columns; i++) {
            const Change change =
                art_change(art, mode, shift, line % 2 ? columns - 1 - i : i, line);
            if (mode == MODE_MASKED)
                bytes[count++] = (uint8_t)~change.clear;
            bytes[count++] = change.set | change.flip;
        }
    }
    z80_bytes(z, bytes, count);
}

void sprite_emit_copies(const Art *art, Mode mode, Z80 *z) {
    for (int32_t shift = 0; shift < 8; shift++)
        emit_copy(art, mode, shift, z);
}

void sprite_emit_preshift_jobs(const Canvas *canvas, const Art *art, Mode mode, const char *pixels,
                               const char *copies, Z80 *z) {
    const bool masked = mode == MODE_MASKED;
    const int32_t ink_plane = canvas->planes == 2 && art->ink == SHADE_DARK;
    for (int32_t plane = 0; plane <= masked; plane++) {
        z80(z, "db %d,%d; dw %s+%d; db %d", art->width, art->height, pixels,
            masked ? plane : ink_plane, canvas->planes);
        z80(z, "dw %s+%d; db %d,%d", copies, plane, masked ? 2 : 1, masked && !plane ? 0xFF : 0);
    }
}

static void emit_line(Mode mode, int32_t columns, bool leftwards, Z80 *z) {
    const char *move = leftwards ? "dec" : "inc";
    if (mode == MODE_MASKED)
        z80(z, "ex de,hl");
    for (int32_t column = 0; column < columns; column++) {
        if (column)
            z80(z, "%s %c", move, mode == MODE_MASKED ? 'e' : 'l');
        if (mode == MODE_MASKED)
            z80(z, "ld a,(de); and (hl); inc hl; or (hl); inc hl; ld (de),a");
        else
            z80(z, "ld a,(de); inc de; %s (hl); ld (hl),a", mode == MODE_OR ? "or" : "xor");
    }
    if (mode == MODE_MASKED)
        z80(z, "ex de,hl");
}

void sprite_emit_copier(const Canvas *canvas, Mode mode, int32_t columns, int32_t lines, Z80 *z) {
    if (!canvas->spectrum)
        z80(z, "ld bc,%d", canvas->columns);
    for (int32_t line = 0; line < lines; line++) {
        if (line && canvas->spectrum)
            z80(z, "inc h; dec b; call z,%s", canvas_row_hook(canvas));
        else if (line)
            z80(z, "add hl,bc");
        emit_line(mode, columns, line % 2, z);
    }
    z80(z, "ret");
}
