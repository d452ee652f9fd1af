; The tape's loader, a program by itself. It runs in the page after the interrupt vectors, and
; tool/link/tape.c adds a list of the blocks to load: a bank, an address and a size for each, and
; then 0xFF and the address of the game's start.
;
; The blocks may lie over BASIC's variables. The ROM enables interrupts as it returns from each,
; when its own handler would write there, so the vectors first point at a RET in this page.
        .module loader
        .include "target.inc"

        .if B80_ZX128
VECTORS = 0xBE00
        .else
VECTORS = 0xFE00
        .endif
PAGE = (VECTORS >> 8) + 1
LD_BYTES = 0x0556

        .area _LOADER (ABS)
        .org VECTORS + 257

        di
        .if B80_ZX128
        ld bc,#0x7FFD           ; without paging, both banks are the same memory
        ld hl,#0xC000
        ld de,#0x1110
        out (c),e
        ld (hl),e
        out (c),d
        ld (hl),d
        out (c),e
        ld a,(hl)
        cp e
        jr z,1$
        ei
        ret                     ; to BASIC, which says what is wrong
1$:
        .endif

        ld sp,#PAGE * 256 + 0xFE
        ld hl,#VECTORS
        ld a,h
        ld i,a
2$:     ld (hl),#PAGE
        inc l
        jr nz,2$
        inc h
        ld (hl),h
        ld l,h
        ld (hl),#0xC9
        im 2

        ld hl,#blocks
3$:     ld a,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push de
        cp #0xFF
        ret z                   ; to the game
        pop ix
        .if B80_ZX128
        or #0x10
        ld bc,#0x7FFD
        out (c),a
        .endif
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push hl
        ld a,#0xFF
        scf
        call LD_BYTES
        di
        pop hl
        jr c,3$

        ld a,#2                 ; a red border says that the tape was misread
        out (0xFE),a
        halt
blocks:
