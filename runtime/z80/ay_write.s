        .module ay_write
        .include "target.inc"
        .area _CODE

; void b80_ay_write(uint8_t reg, uint8_t value)
; An interrupt may come between choosing a register and writing it. So whatever uses the chip
; chooses b80_ay_selected again when it has done.
; In: A = the register, L = its value. Clobbers: AF, BC, DE, HL.
_b80_ay_write::
        cp #14
        ret nc
        ld c,l
        ld e,a
        ld d,#0
        ld hl,#_b80_ay_registers
        add hl,de
        ld (hl),c
        .ifeq B80_TI86                 ; a 48K may have an add-on
        ld d,c
        ld hl,#b80_ay_selected
        ld a,(hl)
        ld (hl),e
        ld bc,#0xFFFD
        out (c),e
        ld b,#0xBF
        out (c),d
        ld (hl),a
        ld b,#0xFF
        out (c),a
        .endif
        ret

b80_ay_selected::
        .db 0
