        .module ticks
        .area _CODE

; uint16_t b80_read_ticks(void)
; Out: DE.
_b80_read_ticks::
        ld de,(_b80_ticks)
        ret
