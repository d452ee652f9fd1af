; bool b80_overlap(const b80_box *a, const b80_box *b)
; In: HL, DE = the boxes.
; Out: A = 1 if they share a pixel, or else 0.
; Clobbers: F, BC, DE, HL.
	.module overlap
	.area _CODE
_b80_overlap::
	push hl
	push de
	ld bc,#3		; from the high byte of x to the width
	call axis
	pop de
	pop hl
	ld a,#0
	ret nc
	inc hl
	inc hl
	inc de
	inc de
	ld bc,#2		; from the high byte of y to the height
	call axis
	ld a,#0
	rla
	ret

; Carry if the gap between the coordinates at HL and DE is under the size of the lesser's box.
axis:
	ld a,(de)
	sub a,(hl)
	ld b,a
	inc hl
	inc de
	ld a,(de)
	sbc a,(hl)
	jr z,1$
	xor a,#0xFF
	ret nz			; they are 256 or more apart
	sub a,b
	ret z			; likewise
	ld b,a
	ex de,hl
1$:	ld a,b
	ld b,#0
	add hl,bc
	cp a,(hl)
	ret
