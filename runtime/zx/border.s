; The border's colour, which the beeper must repeat as it shares the port.
        .area _CODE

; In: A = the colour. Clobbers: AF.
_b80_border::
        and #7
        ld (b80_border_colour),a
        out (0xFE),a
        ret

b80_border_colour::
        .db 7                   ; as start-up leaves it
