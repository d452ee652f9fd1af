; Prepares memory and the interrupt, and runs the game. Memory may hold anything at first.
        .module run
        .include "target.inc"

        .area _INITIALIZER
        .area _INITIALIZED

; The linker runs the modules' code for static locals together, and this module comes last.
        .area _GSINIT
        ret

        .area _COLD

; In: interrupts off. It ends at b80_exit, if main returns.
b80_run::
        ld sp,#b80_stack_top
        call b80_interrupt_reset

        ld hl,#b80_fills
1$:     ld a,(hl)               ; the bank, or 0xFF at the end
        inc a
        jr z,3$
        .if B80_ZX128
        dec a
        call b80_page
        .endif
        inc hl
        ld a,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push hl
        ld (de),a
        ld h,d
        ld l,e
        inc de
        dec bc
        call copy
        pop hl
        jr 1$
3$:
        .if B80_ZX128
        call b80_page
        .endif

        ld hl,#s__INITIALIZER
        ld de,#s__INITIALIZED
        ld bc,#l__INITIALIZER
        call copy
        call s__GSINIT

        ld a,#>b80_vectors
        ld i,a
        im 2
        .if B80_TI86
        ld a,#0x09              ; drops a tick that has waited since start-up
        out (3),a
        ld a,#0x0B
        out (3),a
        .endif
        ei
        call _main
        jp b80_exit

; LDIR that copies nothing when BC is 0. Clobbers: AF, BC, DE, HL.
copy:   ld a,b
        or c
        ret z
        ldir
        ret
