; What playing and recording any sample have in common. A b80_sample is three words: the ticks that
; it lasts, and the code that plays it and that records it (0 if it is not a recording). That code
; runs with interrupts off, may use SP as it likes, and ends by jumping to b80_sample_done.
        .module sample
        .area _CODE

; In: HL = b80_sample. Clobbers: all but IX and IY.
_b80_sample_record::
        ld bc,#3
        jr start
_b80_sample_play::
        ld bc,#1
start:  ld e,(hl)
        inc hl
        ld d,(hl)
        add hl,bc
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        or h
        ret z
        ld a,i                  ; P/V: interrupts are on; it reads as off if one comes just then
        jp pe,1$
        ld a,i
1$:     push af
        jp po,3$
2$:     ld a,(b80_page_wanted)  ; a picture that waits for the next interrupt is shown first
        ld c,a
        ld a,(b80_page_shown)
        cp c
        jr nz,2$
3$:     di
        push de
        ld (b80_sample_done+1),sp
        jp (hl)

b80_sample_done::
        ld sp,#0
        pop de
        ld hl,(_b80_ticks)
        add hl,de
        ld (_b80_ticks),hl
        pop af
        ret po
        ei
        ret
