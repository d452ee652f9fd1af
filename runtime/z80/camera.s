        .module camera

LIMIT_X = 4                     ; offsets in b80_world_header
LIMIT_Y = 6
MASK_X = 8
MASK_Y = 10

        .area _DATA
_b80_view_x::
        .ds 2
_b80_view_y::
        .ds 2

        .area _CODE

; void b80_camera(int16_t x, int16_t y)
; In: HL = x, DE = y. Clobbers: AF, BC, DE, HL.
_b80_camera::
        ld bc,(_b80_world+LIMIT_X)
        ld a,(_b80_world+MASK_X)
        call hold
        ld (_b80_view_x),hl
        ex de,hl
        ld bc,(_b80_world+LIMIT_Y)
        ld a,(_b80_world+MASK_Y)
        call hold
        ld (_b80_view_y),hl
        ret

; Holds HL between 0 and BC, and rounds it down with the mask in A. Clobbers: AF.
hold:   bit 7,h
        jr nz,2$
        and l
        ld l,a
        sbc hl,bc
        add hl,bc
        ret c
        ld h,b
        ld l,c
        ret
2$:     ld hl,#0
        ret
