/* On a screen that is being shown, the window is drawn from the top down. A sprite is due once the
 * rows under it are drawn, and no sooner than any sprite that it covers, and the list of jobs is in
 * that order. Before anything is drawn, the costs are added up to see that the beam will pass no
 * unfinished part. */
#include "codegen/scene/scene.h"
#include "codegen/sprite_layout.h"

enum { FAR_ROWS = 200 };

void order_emit_start(const Scene *scene) {
    const Sprites *sprites = scene->build->sprites;
    if (scene_is_sorted(scene))
        z80(scene->code, "ld a,%d; ld (scene_reach),a",
            sprites ? cells_touched(sprites->height) : 0);
    else
        z80(scene->code, "ld hl,scene_head+1; ld (scene_tail),hl");
}

/* Looks at the jobs from HL on, which are due later than the new one. If it covers one, it is due
 * with that one instead. Jobs more than scene_reach rows later cannot reach up to it, until one has
 * been put off like this. */
static void emit_look_ahead(Z80 *z) {
    z80(z, "push de; push hl; ld e,iyl");
    z80(z, "4$:; dec l; dec l; ld a,(hl); rrca; rrca; rrca; and 31; scf; sbc a,e; jr nc,5$");
    z80(z, "dec l; ld d,(hl); dec l; ld a,(hl); sub c; cp b; jr c,6$; dec a; add a,d; jr c,6$");
    z80(z, "5$:; %s; ld a,(hl); sub e; ld d,a; ld a,(scene_reach); cp d", NEXT_JOB);
    z80(z, "jr z,7$; jr nc,4$; 7$:; pop hl; pop de; jr 8$");
    z80(z,
        "6$:; ld a,%d; ld (scene_reach),a; set 2,l; ld a,(hl); ld (ix%+d),a; pop hl; pop de; jr 1$",
        FAR_ROWS, JOB_DUE - JOB_INPUT);
    G_STATIC_ASSERT(JOB_DUE == JOB_COLUMN + (1 << 2));
}

void order_emit_insert(const Scene *scene) {
    Z80 *z = scene->code;
    if (scene_is_sorted(scene)) {
        z80(z, "1$:; ld hl,scene_head; ld iyl,a; jr 3$");
        z80(z,
            "2$:; res 1,l; res 2,l; 3$:; ld e,(hl); inc l; ld d,(hl); ex de,hl; cp (hl); jr nc,2$");
        z80(z, "ld a,(hl); sub iyl; scene_reach = .+1; cp 0; jr nc,8$");
        emit_look_ahead(z);
        z80(z, "8$:; ld (ix%+d),l; ld (ix%+d),h", JOB_LINK - JOB_INPUT, JOB_LINK + 1 - JOB_INPUT);
    } else {
        z80(z, "scene_tail = .+1; ld de,0; push ix; pop hl; ld a,l; sub %d; ld l,a", JOB_INPUT);
        z80(z, "ld (hl),<scene_end; inc l; ld (hl),>scene_end; ld (scene_tail),hl");
    }
    z80(z, "ld a,ixh; ld (de),a; dec e; ld a,ixl; sub %d; ld (de),a", JOB_INPUT - JOB_DUE);
}

/* In: A = the units from now until the beam reaches row B, which is drawn; HL = the next row's
 * cost, DE = the distance to the one after. Out: carry if the beam would catch up. */
void order_emit_check(const Scene *scene) {
    Z80 *z = scene->code;
    /* What each job costs beside its own code, in eighths of a unit. E turns, and lends the
     * fraction a bit at a time. */
    int32_t eighths = units_above(8 * jobs_overhead_tstates(scene)), bits = 0;
    for (int32_t i = 0; i < 8; i++)
        bits = bits << 1 | ((i * eighths + 7) / 8 + eighths / 8 != ((i + 1) * eighths + 7) / 8);
    z80(z, "scene_check:; ex af,af'; ld a,b; exx; ld b,a; ld e,%d; ld hl,(scene_head)", bits);
    z80(z, "1$:; ld a,(hl); inc a; jr z,8$; dec a; sub b; jr z,4$; jp m,4$; ld b,(hl); call 2$; "
           "ret c");
    z80(z, "4$:; ex af,af'; inc l; sub (hl); ret c; rlc e; sbc a,%d; ret c",
        MIN(eighths / 8, UINT8_MAX));
    /* The job must be done by its top line, at three quarters of a unit a line before this row. */
    z80(z, "ld c,a; ex af,af'; ld a,b; add a,a; add a,a; add a,a; dec l; dec l; dec l");
    z80(z, "sub (hl); jr c,5$; ld d,a; rrca; rrca; and 0x3F; add a,c; jr c,5$; cp d; ret c");
    z80(z, "5$:; %s; jp 1$", NEXT_JOB);
    z80(z, "8$:; ld a,%d; sub b; ret z", scene->view->rows - 1);

    /* Counts A rows. */
    z80(z, "2$:; exx; ld b,a; ex af,af'");
    z80(z,
        "3$:; add a,%d; jr c,7$; 6$:; sub (hl); ret c; add hl,de; djnz 3$; ex af,af'; exx; or a; "
        "ret",
        UNITS_IN_ROW);
    z80(z, "7$:; sbc a,a; jr 6$");
}
