        .module idle
        .area _DATA
b80_hook_idle::
        .ds 2

        .area _CODE

; Passes time until the next interrupt at the latest: in the hook, if one is set.
; Clobbers: AF, BC, DE, HL.
b80_idle::
        ld hl,(b80_hook_idle)
        inc h
        dec h
        jr z,1$
        jp (hl)
1$:     halt
        ret
