; The copying routines of the baseline scroller. The buffer is linear: 128 lines of 32 bytes, and
; then 16 rows of 32 attributes.

; Copies the 32 lines of a block's bitmap, or its 4 rows of attributes, into the buffer.
; In: HL = the block's bytes, DE = their place. Clobbers: AF, BC, DE, HL.
        .macro  block_line
        ldi
        ldi
        ldi
        ldi
        ex      de,hl
        ld      bc,#28
        add     hl,bc
        ex      de,hl
        .endm
_copy_bitmap::
        .rept   28
        block_line
        .endm
_copy_attributes::
        .rept   4
        block_line
        .endm
        ret

; Copies part of a block at the window's edge.
; In: HL = the first byte shown, DE = its place, _clip_columns (1 to 3), _clip_lines.
; Clobbers: AF, BC, DE, HL.
_copy_clipped::
        ld      a,(_clip_columns)
        neg
        add     a,#4
        ld      (source_gap+1),a
        add     a,#28
        ld      (buffer_gap+1),a
        sub     #29
        add     a,a
        ld      (skip_copies+1),a
        ld      a,(_clip_lines)
skip_copies:
        jr      .+2
        ldi
        ldi
        ldi
source_gap:
        ld      bc,#0
        add     hl,bc
        ex      de,hl
buffer_gap:
        ld      c,#0
        add     hl,bc
        ex      de,hl
        dec     a
        jp      nz,skip_copies
        ret

; Copies the buffer to the lower two thirds of the screen.
; In: HL = the buffer. Clobbers: AF, BC, DE, HL.
_copy_to_screen::
        ld      de,#0x4800
1$:     .rept   31
        ldi
        .endm
        ld      a,(hl)                  ; an LDI here would carry into D
        ld      (de),a
        inc     hl
        ld      a,e
        and     #0xE0
        ld      e,a
        inc     d
        ld      a,d
        and     #7
        jp      nz,1$
        ld      a,e
        add     a,#32
        ld      e,a
        jr      c,2$
        ld      a,d
        sub     #8
        ld      d,a
2$:     ld      a,d
        cp      #0x58
        jp      c,1$
        ld      de,#0x5900
        ld      bc,#512
3$:     .rept   32
        ldi
        .endm
        jp      pe,3$
        ret
