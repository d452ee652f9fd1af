        .module on_tick
        .area _COLD

; void b80_on_tick(void (*handler)(void))
; In: HL = the handler, or 0. Clobbers: A.
_b80_on_tick::
        ld (b80_handler),hl
        ld a,h
        ld (b80_has_handler),a
        ret
