; int16_t b80_number(int16_t x, int16_t y, uint16_t value, uint8_t digits)
        .area _CODE

MOST_DIGITS = 10

; In: HL = x, DE = y, and the rest on the stack. Out: DE = the x after it. Keeps IX alone.
_b80_number::
        pop iy
        pop bc
        dec sp
        pop af
        push hl
        push de
        push af
        ld h,b
        ld l,c
        ld de,#text+MOST_DIGITS-5
        ld bc,#-10000
        call digit
        ld bc,#-1000
        call digit
        ld bc,#-100
        call digit
        ld c,#-10
        call digit
        ld a,l
        add a,#'0
        ld (de),a

        pop de                  ; D = the digits wanted
        ld hl,#text
        ld bc,#(MOST_DIGITS-1)*256+'0
1$:     ld a,b                  ; B = the digits after this one
        cp d
        jr c,2$
        ld a,(hl)
        cp c
        jr nz,2$
        inc hl
        djnz 1$
2$:     ld b,h
        ld c,l
        pop de
        pop hl
        push bc
        push iy
        jp _b80_text

; In: HL = the value, BC = minus the unit, DE = where its digit goes.
; Out: HL = what is left, DE one on. Clobbers: AF.
digit:  ld a,#'0-1
1$:     inc a
        add hl,bc
        jr c,1$
        sbc hl,bc
        ld (de),a
        inc de
        ret

text:   .asciz "0000000000"
