; Loads the part of a .86g that does not fit the program: a string, copied to RAM page 1.
        .module group

PUT_STRING = 0x4A37
PAGE_1_START = 0x8100

        .area _BOOT

; Out: carry set, and a message shown, if the string is absent or from another build.
; Clobbers: AF, BC, DE, HL.
b80_load_group::
        ld hl,#b80_group
        rst 0x20                ; its name to OP1
        rst 0x10                ; look it up: BDE = its address in all memory
        jr c,missing

        di
        in a,(5)
        push af
        ld a,#0x41
        out (6),a
        ld a,d                  ; RAM page 0 starts at 0xC000, and each is 0x4000 long
        rla
        rl b
        rla
        ld a,b
        rla
        add a,#0x40-3
        out (5),a
        ex de,hl
        res 7,h
        set 6,h

        ld de,#expected
        ld b,#4
1$:     ld a,(de)
        cp (hl)
        jr nz,3$
        inc de
        call advance
        djnz 1$

        ld de,#PAGE_1_START
        ld bc,(expected)
        dec bc
2$:     dec bc
        ld a,b
        or c
        jr z,3$
        ld a,(hl)
        ld (de),a
        inc de
        call advance
        jr 2$

3$:     pop bc
        ld a,b
        out (5),a
        ei
        jr nz,missing
        or a
        ret

missing:
        ld hl,#message
        call PUT_STRING
        scf
        ret

; Steps HL through the window at 0x4000, on to the next page at its end. Clobbers: AF.
advance:
        inc hl
        bit 7,h
        ret z
        ld h,#0x40
        in a,(5)
        inc a
        out (5),a
        ret

message:
        .asciz "Send the whole .86g"

; The tool fills these in: the string as OP1 names it, and then its first two words, which are its
; length and a mark of this build.
b80_group::
        .db 0,0,0,0,0,0,0,0,0,0,0
expected:
        .dw 0,0
