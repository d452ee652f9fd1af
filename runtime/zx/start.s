; Where the tape's loader starts the game, and where it ends.
        .module start
        .area _COLD

b80_start::
        di
        ld a,#7                 ; a white border, like the paper
        out (0xFE),a
        jp b80_run

; The game lies over BASIC's memory, so there is nothing to return to. The last picture stays.
b80_exit::
        ei
        halt
        jr b80_exit
