; The LCD has no border.
        .area _CODE

_b80_border::
        ret
