; void *b80_unpack(const void *packed, void *to)
; Unpacks one LZ4 block that ends with a match offset of zero.
; In: HL = packed data, DE = where it goes.
; Out: HL = after the packed data, DE = after the last byte written.
; Clobbers: AF, BC.
; Stack: 6 bytes. Interrupts may stay on.
	.module unpack
	.area _CODE
_b80_unpack::
	ld a,(hl)		; the token: literals in the high half, match length in the low
	inc hl
	push af
	rrca
	rrca
	rrca
	rrca
	call length
	ld a,b
	or c
	jr z,1$
	ldir
1$:	pop af
	ld c,(hl)
	inc hl
	ld b,(hl)
	inc hl
	inc c
	dec c
	jr nz,2$
	inc b
	dec b
	ret z
2$:	push bc
	call length
	ex (sp),hl		; HL = the offset
	ld a,e
	sub l
	ld l,a
	ld a,d
	sbc a,h
	ld h,a
	inc bc			; a match is four bytes longer than it says
	inc bc
	inc bc
	inc bc
	ldir
	pop hl
	jr _b80_unpack

; In: A = a length in its low half; at 15, bytes at HL add to it until one is under 255.
; Out: BC = the length, HL = after those bytes. Clobbers: AF.
length:
	and #15
	ld c,a
	ld b,#0
	cp #15
	ret nz
1$:	ld a,(hl)
	add a,c
	ld c,a
	jr nc,2$
	inc b
2$:	ld a,(hl)
	inc hl
	inc a
	jr z,1$
	ret
