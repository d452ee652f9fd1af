; uint8_t b80_move(b80_box *box)
; Moves a box across and then down, and looks at the map only when its leading edge enters a new
; cell. host/move.c states the same in C.
; In: HL = the box.
; Out: A = the sides that hit.
; Clobbers: F, BC, DE, HL, and what b80_flags_across and b80_flags_down do.
	.module move

X = 0
Y = 2
WIDTH = 4
HEIGHT = 5
SPEED_X = 6
SPEED_Y = 8
FRACTION_X = 10
FRACTION_Y = 11

SOLID = 1

CELL = 8

; One axis. HL is the position, B the pixels still to go, and A the pixels to the cell's edge.
; In: IX = the box, C = the hits so far. The probes take a coordinate in HL, and give NZ if the
; box cannot enter it. HIT is the forward side's bit, and the backward side's is the next.
	.macro AXIS POSITION,SIZE,SPEED,FRACTION,PROBE_FORWARD,PROBE_BACK,HIT,?forward,?back,?backward,?behind,?stop,?last,?store,?done
	ld a,FRACTION(ix)
	add a,SPEED(ix)
	ld FRACTION(ix),a
	ld e,SPEED+1(ix)
	ld a,e
	adc a,#0
	jr z,done
	ld l,POSITION(ix)
	ld h,POSITION+1(ix)
	bit 7,e
	jr nz,back
	ld b,a
	xor a,a
	sub a,l
	sub a,SIZE(ix)
	and a,#CELL-1
forward:
	ld d,#0
	ld e,b
	cp a,b
	jr nc,last
	ld e,a
	add hl,de
	ld a,b
	sub a,e
	ld b,a
	push hl
	push bc
	ld e,SIZE(ix)
	add hl,de
	call PROBE_FORWARD
	pop bc
	pop hl
	ld a,#CELL
	jr z,forward
	ld FRACTION(ix),#255	; flush with the tile, so that the least push hits it again
	set HIT,c
stop:	xor a,a
	ld SPEED(ix),a
	ld SPEED+1(ix),a
	jr store
behind:	ld e,a
	ld a,b
	sub a,e
	ld b,a
	sbc hl,de
	push hl
	push bc
	dec hl
	call PROBE_BACK
	pop bc
	pop hl
	ld a,#CELL
	jr z,backward
	ld FRACTION(ix),#0
	set HIT+1,c
	jr stop
back:	neg
	ld b,a
	ld a,l
	and a,#CELL-1
backward:
	ld d,#0
	cp a,b
	jr c,behind
	ld e,b
	sbc hl,de
	jr store
last:	add hl,de
store:	ld POSITION(ix),l
	ld POSITION+1(ix),h
done:
	.endm

; A = the cells that SIZE pixels from the coordinate in LOW cover.
	.macro CELLS LOW,SIZE
	ld a,LOW
	and a,#CELL-1
	add a,#CELL-1
	add a,SIZE(ix)
	rra
	rrca
	rrca
	and a,#0x3F
	.endm

	.area _CODE
_b80_move::
	push ix
	push hl
	pop ix
	ld c,#0
	AXIS X,WIDTH,SPEED_X,FRACTION_X,wall,wall,0
	AXIS Y,HEIGHT,SPEED_Y,FRACTION_Y,floor,ceiling,2
	ld a,c
	pop ix
	ret

wall:
	ld e,Y(ix)
	ld d,Y+1(ix)
	CELLS e,HEIGHT
	push af
	inc sp
	call _b80_flags_down
	and a,#SOLID
	ret

ceiling:
	call flags_in_row
	and a,#SOLID
	ret

; A box that is hardly falling is most likely at rest, and then one cell under it settles the matter.
floor:
	push hl
	ld a,SPEED_Y+1(ix)
	cp a,#2
	jr nc,3$
	ex de,hl
	ld l,X(ix)
	ld h,X+1(ix)
	call _b80_tile_at
	ld e,a
	ld d,#0
	ld hl,#_b80_tile_flags
	add hl,de
	ld a,(hl)
	pop hl
	call is_floor
	ret nz
	push hl
3$:	call flags_in_row
	pop hl
; In: A = flags, HL = y. Out: NZ if they stop a fall there. Keeps HL.
is_floor:
	rra
	jr c,blocked
	and a,#1
	ret z
	ld a,(_b80_tile_height)	; of a one-way tile, only the top cell is a floor
	ld e,a
	dec a
	and a,e
	jr nz,1$
	dec e			; a power of two needs no division
	ld a,l
	and a,e
	jr 2$
1$:	ld d,#0
	push hl
	call __moduint
	pop hl
	ld a,e
2$:	cp a,#CELL
blocked:
	sbc a,a
	ret

flags_in_row:
	ex de,hl
	ld l,X(ix)
	ld h,X+1(ix)
	CELLS l,WIDTH
	push af
	inc sp
	call _b80_flags_across
	ret
