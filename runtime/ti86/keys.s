; The TI-86's keypad. A byte written to port 1 selects rows, and a 0 bit read back is a key down.
	.module keys
	.area _CODE

KEYPAD = 1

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
	ld b,a
; In: B = row selector. Out: A, as above.
read_row:
	ld a,#0xFF		; lets go of the last row, whose keys would linger
	out (KEYPAD),a
	ld a,b
	out (KEYPAD),a
	push af			; the lines need time to settle
	pop af
	in a,(KEYPAD)
	cpl
	ret

; uint8_t b80_scan(const b80_binding *bindings)
; In: HL = eight pairs of a row selector and a mask.
; Out: A = a set bit for each pair whose key is down, the first lowest.
; Clobbers: F, BC, HL.
_b80_scan::
	ld c,#0x80		; this bit falls out after the eighth key
1$:	ld b,(hl)
	inc hl
	call read_row
	and a,(hl)
	inc hl
	add a,#0xFF		; carry if the key is down
	rr c
	jr nc,1$
	ld a,c
	ret
