; The border's colour. The beeper shares its port, which cannot be read back.
        .module border_colour
        .area _CODE
b80_border_colour::
        .db 7
