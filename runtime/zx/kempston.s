; uint8_t b80_kempston(void)
; With no interface the port gives what the ULA is fetching, which can look like any move, and
; 0xFF while the beam is in the border. So the first call reads it for longer than a scan line:
; left and right together, which no stick gives, mean that there is none.
; Out: A = right, left, down, up and fire in bits 0 to 4; 0 if there is no interface.
; Clobbers: F, B.
	.module kempston

PORT = 0x1F
BUTTONS = 0x1F
LEFT_AND_RIGHT = 3
READS = 12			; 46 T apart, and the border lasts 96 T of each line

	.area _DATA
usable:	.ds 1			; 0 until known; then bit 7, and the buttons to believe

	.area _CODE
_b80_kempston::
	ld a,(usable)
	or a,a
	call z,detect
	and a,#BUTTONS
	ret z			; a port that nothing drives is left alone
	xor a,a
	in a,(PORT)
	and a,#BUTTONS
	ret

detect:
	ld b,#READS
1$:	xor a,a
	in a,(PORT)
	cpl
	and a,#LEFT_AND_RIGHT
	jr z,2$
	djnz 1$
	ld a,#BUTTONS
2$:	or a,#0x80
	ld (usable),a
	ret
