; The Spectrum's part of the interrupt handler in z80/interrupt.s.

        .macro ACKNOWLEDGE
        .endm

        .if B80_ZX128

; One port sets both the bank and the page shown, and an interrupt may flip the page at any point of
; b80_page. So b80_page prepares the value for either page, and a flip changes which register its
; OUT sends.
        .macro SHOW_PAGE
        neg
        and #0x79-0x61
        add a,#0x61
        ld (page_out+1),a
        ld a,(b80_bank)
        call b80_page_in_tick
        .endm

; In: A = the bank to map at 0xC000. Clobbers: AF, BC.
        .macro PAGING
b80_page::
        ld (b80_bank),a
b80_page_in_tick::
        push hl
        or #0x10
        ld h,a
        or #0x08
        ld bc,#0x7FFD
page_out:
        out (c),h
        pop hl
        ret
b80_bank::
        .db 0
        .endm

        .else

        .macro SHOW_PAGE
        .endm

        .macro PAGING
b80_page::
b80_page_in_tick::
        ret
b80_bank::
        .db 0
        .endm

        .endif
