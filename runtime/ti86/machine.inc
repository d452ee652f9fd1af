; The TI-86's part of the interrupt handler in z80/interrupt.s.

; The ON key ends the game, whatever it is doing.
        .macro ACKNOWLEDGE
        in a,(3)
        rra
        jr c,on_key
        ld a,#0x09
        out (3),a
        ld a,#0x0B
        out (3),a
        .endm

; Port 0 takes 0x3C for the page at 0xFC00, and 0x0A for the one at 0xCA00.
        .macro SHOW_PAGE
        neg
        and #0x3C^0x0A
        xor #0x3C
        out (0),a
        .endm

        .macro PAGING
on_key: jp b80_exit
b80_page::
b80_page_in_tick::
        ret
b80_bank::
        .db 0
        .endm
