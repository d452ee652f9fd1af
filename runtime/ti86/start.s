; Takes the calculator over from its system, and gives it back as it was.
        .module start

FLUSH_MENUS = 0x49DC
RUN_INDICATOR_OFF = 0x4AB1
CLEAR_SCREEN = 0x4A82
HOME_UP = 0x4A95
SEED = 0xCDFA                   ; six bytes of the system's that the second page covers

        .area _ENTRY

b80_start::
        call RUN_INDICATOR_OFF
        call FLUSH_MENUS
        ld hl,#b80_load_group   ; null unless the game is a .86g
        ld a,h
        or a
        call nz,call_hl
        ret c

        di
        ld a,i
        push af
        push ix
        push iy
        exx
        ex af,af'
        push af
        push bc
        push de
        push hl
        ld hl,(SEED)
        push hl
        ld hl,(SEED+2)
        push hl
        ld hl,(SEED+4)
        push hl
        in a,(5)
        ld h,a
        in a,(6)
        ld l,a
        push hl
        ld (system_sp),sp

        ld a,#0x41              ; RAM page 1
        out (6),a
        call quieten
        jp b80_run

call_hl:
        jp (hl)

; Ends the game from anywhere, the interrupt included.
b80_exit::
        di
system_sp = .+1
        ld sp,#0
        ld a,#0x3C              ; the system's screen
        out (0),a
        ld a,#0xFF              ; no keys selected
        out (1),a
        ld a,#0xC0              ; the link port idle
        out (7),a
        call quieten
        pop hl
        ld a,h
        out (5),a
        ld a,l
        out (6),a
        pop hl
        ld (SEED+4),hl
        pop hl
        ld (SEED+2),hl
        pop hl
        ld (SEED),hl
        pop hl
        pop de
        pop bc
        pop af
        ex af,af'
        exx
        pop iy
        pop ix
        pop af
        ld i,a
        ld a,#b80_two_pages     ; the second page lay over the graph, which must be drawn again
        or 3(iy)
        ld 3(iy),a
        im 1
        ei
        call CLEAR_SCREEN
        jp HOME_UP

; Drops any interrupt that is waiting, and enables the ON key and the timer. Clobbers: A.
quieten:
        ld a,#0x08
        out (3),a
        ld a,#0x0B
        out (3),a
        ret
