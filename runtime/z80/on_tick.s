        .module on_tick
        .include "target.inc"
        .area _CODE

; void b80_on_tick(void (*handler)(void))
; In: HL = the handler, or 0. Clobbers: AF, HL.
_b80_on_tick::
        ld a,h
        or a
        jr z,1$
        ld (handler),hl
        ld hl,#handle
        ld (b80_handle),hl
1$:     ld (b80_has_handler),a
        ret

; The interrupt calls this. It runs the game's C with bank 0 mapped. Clobbers: AF, BC, DE, HL.
handle: push ix
        push iy
        exx
        ex af,af'
        push af
        push bc
        push de
        push hl
        .if B80_ZX128
        ld a,(b80_bank)
        push af
        xor a
        call b80_page
        .endif
handler = .+1
        call 0
        .if B80_ZX128
        pop af
        call b80_page
        .endif
        pop hl
        pop de
        pop bc
        pop af
        ex af,af'
        exx
        pop iy
        pop ix
        ret
