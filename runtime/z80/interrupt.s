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
        push de
        ld a,(b80_page_wanted)
        ld hl,#b80_page_shown
        cp (hl)
        jr z,1$
        ld (hl),a
        SHOW_PAGE
1$:     ld hl,(b80_hook_early)
        call hook
        ld a,(b80_has_handler)
        or a
b80_handle == .+1
        call nz,0
        ld hl,(b80_hook_late)
        call hook
        pop de
        pop bc
        jr done

; Calls HL unless it is null. A hook may clobber AF, BC, DE and HL, and leaves the bank as it was.
hook:   ld a,h
        or a
        ret z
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
        xor a
        ld (b80_has_handler),a
        ld (b80_page_wanted),a
        ld (b80_page_shown),a
        ld (b80_bank),a
        SHOW_PAGE
        ret
