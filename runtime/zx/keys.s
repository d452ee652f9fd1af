; The Spectrum's keyboard. The high byte of port 0xFE selects rows, and a 0 bit is a key down.
	.module keys
	.area _CODE

; uint8_t b80_key_row(uint8_t row)
; In: A = row.
; Out: A = a set bit for each key down.
; Clobbers: F, B.
_b80_key_row::
	and a,#7
	inc a
	ld b,a
	ld a,#0x7F
1$:	rlca
	djnz 1$
	in a,(0xFE)
	cpl
	and a,#0x1F
	ret

; uint8_t b80_scan(const b80_binding *bindings)
; In: HL = eight pairs of a row selector and a mask.
; Out: A = a set bit for each pair whose key is down, the first lowest.
; Clobbers: F, C, HL.
_b80_scan::
	ld c,#0x80		; this bit falls out after the eighth key
1$:	ld a,(hl)
	inc hl
	in a,(0xFE)
	cpl
	and a,#0x1F
	and a,(hl)
	inc hl
	add a,#0xFF		; carry if the key is down
	rr c
	jr nc,1$
	ld a,c
	ret
