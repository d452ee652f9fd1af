; The interrupt's handler. The machine's own machine.inc supplies three macros:
;   ACKNOWLEDGE  quietens the interrupt's source. Clobbers AF.
;   SHOW_PAGE    shows page A. Clobbers AF and BC.
;   PAGING       defines b80_page, b80_page_in_tick and b80_bank.
;
; Drawing code may have SP anywhere in its data, as long as DE holds the two bytes under SP: the
; handler puts them back over its return address. Its variables are operands of its own
; instructions, which is the fastest way to read them.
        .module interrupt
        .include "target.inc"
        .include "machine.inc"

        .area _INTERRUPT

; Keeps every register.
b80_interrupt::
        ld (old_hl),hl
        pop hl
        ld (resume),hl
        ld (old_sp),sp
        push de
        ld sp,#b80_tick_stack_top
        push af
        ACKNOWLEDGE
        ld hl,#_b80_ticks
        inc (hl)
        jr z,carry
counted:
b80_page_wanted == .+1
        ld a,#0
b80_page_shown == .+1
        xor #0
b80_hook_early == .+1
        ld hl,#0
        or h
b80_hook_late == .+1
        ld hl,#0
        or h
b80_has_handler == .+1
        or #0
        jr nz,work
done:   pop af
old_hl = .+1
        ld hl,#0
old_sp = .+1
        ld sp,#0
        ei
resume = .+1
        jp 0

carry:  inc hl
        inc (hl)
        jr counted

work:   push bc
        ld a,(b80_page_wanted)
        ld (b80_page_shown),a
        SHOW_PAGE
        ld hl,(b80_hook_early)
        ld a,(b80_hook_late+1)
        or h
        ld bc,(b80_has_handler)
        or c
        jr z,flipped

        push de
        push ix
        push iy
        exx
        ex af,af'
        push af
        push bc
        push de
        push hl
        .if B80_ZX128
        ld a,(b80_bank)
        push af
        .endif
        ld hl,(b80_hook_early)
        call hook
b80_handler == .+1
        ld hl,#0
        call hook
        ld hl,(b80_hook_late)
        call hook
        .if B80_ZX128
        pop af
        call b80_page
        .endif
        pop hl
        pop de
        pop bc
        pop af
        ex af,af'
        exx
        pop iy
        pop ix
        pop de
flipped:
        pop bc
        jr done

; Calls HL with bank 0 mapped, unless it is null.
hook:   ld a,h
        or a
        ret z
        .if B80_ZX128
        xor a
        call b80_page
        .endif
        jp (hl)

        PAGING

_b80_ticks::
        .dw 0

        .area _COLD

; Forgets an earlier run, and shows the first page. Clobbers: AF, BC, HL.
b80_interrupt_reset::
        ld hl,#0
        ld (_b80_ticks),hl
        ld (b80_hook_early),hl
        ld (b80_hook_late),hl
        ld (b80_handler),hl
        xor a
        ld (b80_has_handler),a
        ld (b80_page_wanted),a
        ld (b80_page_shown),a
        ld (b80_bank),a
        SHOW_PAGE
        ret
