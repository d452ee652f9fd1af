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
        z80(scene->code, "ld a,%d; ld (scene_reach),a", sprites ? (sprites->height + 14) / 8 : 0);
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
    int32_t overhead = jobs_overhead_tstates(scene) * UNITS_IN_ROW * 256 / ROW_TSTATES;
    z80(z, "scene_check:; ld c,a; ld a,b; exx; ld b,a; ld e,0; ld hl,(scene_head)");
    z80(z, "1$:; ld a,(hl); cp %d; jr c,2$; ld a,%d", LIST_END, scene->view->rows - 1);
    z80(z, "2$:; sub b; jr z,6$; jp m,6$; ld c,a; add a,b; ld b,a; ld a,c; exx; ld b,a; ld a,c");
    z80(z,
        "3$:; add a,%d; jr nc,4$; sbc a,a; 4$:; sub (hl); ret c; add hl,de; djnz 3$; ld c,a; exx",
        UNITS_IN_ROW);
    z80(z, "6$:; ld a,(hl); inc a; jr z,9$; inc l; ld d,(hl); dec l; dec l; dec l");
    /* C = the units from the job's top line to the row's. */
    z80(z, "ld a,b; add a,a; add a,a; add a,a; sub (hl); jr nc,7$; xor a");
    z80(z, "7$:; ld c,a; srl a; srl a; sub c; neg; ld c,a");
    /* E keeps the fractions of a unit that each job costs beside its own code. */
    z80(z, "ld a,e; add a,%d; ld e,a; ld a,d; adc a,%d; ret c; exx; ld b,a; ld a,c; sub b; ret c",
        overhead & 0xFF, overhead >> 8);
    z80(z, "ld c,a; exx; cp c; ret c; %s; jp 1$; 9$:; or a; ret", NEXT_JOB);
}
