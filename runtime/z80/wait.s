        .module wait
        .include "target.inc"
        .area _CODE

        .if B80_TI86
FIFTIETHS = 0xFC                ; the bits of the count of ticks that change each fiftieth
        .else
FIFTIETHS = 0xFF
        .endif

; void b80_wait(void)
; Clobbers: AF, BC, DE, HL.
_b80_wait::
        ld a,(_b80_ticks)
        ld b,a
1$:     push bc
        call b80_idle
        pop bc
        ld a,(_b80_ticks)
        xor b
        and #FIFTIETHS
        jr z,1$
        ret
