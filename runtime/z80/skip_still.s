; uint8_t b80_skip_still(uint8_t count, const uint8_t *end)
; Passes over blocks that are below b80_first_moving, among the last `count` before `end`.
; In: A = count, DE = end.
; Out: A = the blocks that are left, from the first that may move; 0 if there is none.
; Clobbers: F, B, HL.
	.module skip_still
	.area _DATA
_b80_first_moving::
	.ds 1

	.area _CODE
_b80_skip_still::
	neg
	ret z
	ld l,a
	ld h,#0xFF
	add hl,de
	neg
	ld b,a
	ld a,(_b80_first_moving)
	or a,a
	jr z,2$
	dec a
1$:	cp a,(hl)
	jr c,2$
	inc hl
	djnz 1$
2$:	ld a,b
	ret
