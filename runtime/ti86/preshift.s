; Makes the eight copies of each pre-shifted frame at start-up. They can then lie in RAM page 1,
; which a .86p cannot fill. tool/codegen/sprite_preshifted.c lists the jobs and describes a copy.
; A job does one plane of one frame; the list ends with a width of 0.
WIDTH = 0
HEIGHT = 1
FROM = 2                        ; the plain pixels, line by line
FROM_STEP = 4                   ; 1 or 2 bytes from a column to the next
TO = 5
TO_STEP = 7                     ; likewise
INVERT = 8
JOB_SIZE = 9

        .area _GSINIT
        call b80_preshift

        .area _COLD

; Clobbers: AF, BC, DE, HL, IX, IY.
b80_preshift::
        ld iy,#b80_preshift_jobs
job:    ld a,WIDTH(iy)
        or a
        ret z
        ld a,INVERT(iy)
        ld (invert+1),a
        ld a,WIDTH(iy)
        call columns
        bit 1,FROM_STEP(iy)
        jr z,1$
        add a,a
1$:     ld (next_line+1),a
        ld a,FROM_STEP(iy)
        neg
        ld (before+2),a
        ld e,TO(iy)
        ld d,TO+1(iy)
        xor a
2$:     push af
        call copy
        pop af
        inc a
        cp #8
        jr c,2$
        ld de,#JOB_SIZE
        add iy,de
        jr job

; In: A = the shift, DE = its copy. Out: DE = the next copy. Clobbers: AF, BC, HL, IX.
copy:   ld (turn+1),a
        add a,WIDTH(iy)
        call columns
        ld b,a
        bit 1,TO_STEP(iy)
        jr z,1$
        add a,a
1$:     push af                 ; the bytes of a line
        push de
        add a,a
        ld (zigzag+1),a
        sub TO_STEP(iy)
        ld c,a
        ld l,FROM(iy)
        ld h,FROM+1(iy)
        push hl
        pop ix
        ld a,WIDTH(iy)
        call columns
        ld h,a                  ; plain columns left
        xor a
2$:     ld (has_before+1),a     ; the first column has none before it
        ld a,#0
        cp h
        sbc a,a
        ld (has_own+1),a        ; and the last may have only the spill of the one before
        dec h
        push hl
        push de
        push bc
        call column
        pop bc
        pop de
        pop hl
        ld a,TO_STEP(iy)
3$:     inc de
        dec c
        dec c
        dec a
        jr nz,3$
        dec a
        djnz 2$
        pop hl
        pop af
        ld e,a
        ld d,b
        ld b,HEIGHT(iy)
4$:     add hl,de
        djnz 4$
        ex de,hl
        ret

; In: IX = the plain column, DE = the copy's first byte in it, C = the distance to its second.
; Lines alternate in direction, so two distances do too. Out: IX = the next plain column.
; Clobbers: AF, BC, DE, HL.
column: push ix
        ld b,HEIGHT(iy)
before: ld a,0(ix)
has_before:
        and #0
        ld h,a
        ld a,0(ix)
has_own:
        and #0
        ld l,a
turn:   jr .+2                  ; skips as many as the shift
        .rept 8
        add hl,hl
        .endm
        ld a,h
invert: xor #0
        ld (de),a
        ld l,c
        ld h,#0
        add hl,de
        ex de,hl
zigzag: ld a,#0
        sub c
        ld c,a
        push de
next_line:
        ld de,#0
        add ix,de
        pop de
        djnz before
        pop ix
        ld c,FROM_STEP(iy)
        add ix,bc
        ret

; In: A = pixels. Out: A = the bytes that hold them. Clobbers: F.
columns:
        add a,#7
        rrca
        rrca
        rrca
        and #31
        ret
