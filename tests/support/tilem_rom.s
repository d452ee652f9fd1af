; A stand-in for the TI-86's ROM, enough to start a game in TilEm. The test lays the rest out: page
; 1 holds the program, pages 2 and 3 the string of a .86g, and the system's page 13 only RETs.
        .module tilem_rom
        .area _ROM (ABS)

STRING = 0x4000 + 0x3000        ; where the string goes in RAM page 2, so that it straddles two
PROGRAM = 0xD748

        .org 0
        di
        jp start

; Finds the string, whatever its name. Out: BDE = its address in all memory, no carry.
        .org 0x10
        ld b,#1
        ld de,#STRING
        or a
        ret

        .org 0x20
        ret

; The system's interrupt only acknowledges.
        .org 0x38
        push af
        ld a,#0x08
        out (3),a
        ld a,#0x0B
        out (3),a
        pop af
        ei
        ret

start:  ld sp,#0xFBE0
        ld a,#0x56
        out (4),a
        ld a,#0x0B
        out (3),a
        ld a,#16
        out (2),a
        ld a,#0x3C
        out (0),a

        ld bc,#0x4202
        call copy_page
        ld bc,#0x4303
        call copy_page
        ld a,#1
        out (5),a
        ld hl,#0x4000
        ld de,#PROGRAM
        ld bc,#9000
        ldir

        ld a,#0x0D
        out (5),a
        ld a,#0x41
        out (6),a
        ld iy,#0xC3E5
        im 1
        ei
        call PROGRAM

        ld hl,#0xFC00
        ld de,#0xFC01
        ld bc,#1023
        ld (hl),#0xFF
        ldir
1$:     jr 1$

; In: C = a ROM page, B = a RAM page. Clobbers: AF, BC, DE, HL.
copy_page:
        ld a,c
        out (5),a
        ld a,b
        out (6),a
        ld hl,#0x4000
        ld de,#0x8000
        ld bc,#0x4000
        ldir
        ret
