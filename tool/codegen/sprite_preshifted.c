/* Pre-shifted sprites. A copy lists its bytes in the order that they are drawn: the first line
 * rightwards, the next leftwards, and so on. */
#include "codegen/sprite.h"

void sprite_emit_shifted_copy(const Art *art, Mode mode, int32_t shift, Z80 *z) {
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
