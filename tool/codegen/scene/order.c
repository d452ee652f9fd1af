/* On a screen that is being shown, the window is drawn from the top down. A sprite is due once the
 * rows under it are drawn, and no sooner than any sprite that it covers. Before anything is drawn,
 * the costs are added up to see that the beam will pass no unfinished part.
 *
 * The list of jobs starts with the last to be drawn. scene_order has them the other way round. */
#include "codegen/scene/scene.h"
#include "codegen/sprite_layout.h"

static int32_t array_bytes(const Scene *scene) {
    return 2 * (scene->view->sprites + 2);
}

void order_emit_insert(const Scene *scene) {
    Z80 *z = scene->code;
    G_STATIC_ASSERT(JOB_LINK == -2 && JOB_DUE == 0 && JOB_TOP == 1 && JOB_COLUMN == 2);
    if (!scene_is_sorted(scene)) {
        z80(z, "ld hl,0; add hl,sp; ld de,(scene_head); push de; ld (scene_head),hl");
        return;
    }
    if (scene_may_skip_sorting(scene))
        z80(z, "scene_unsorted = .+1; or 0");
    z80(z, "ld hl,scene_head+2; scene_pass_job:; dec l; ld d,(hl); dec l; ld e,(hl); ex de,hl");
    z80(z, "cp (hl); jr nc,2$; inc l; cp (hl); dec l; jp c,scene_pass_job");
    /* It starts no lower than the new one ends, so the columns decide. */
    z80(z, "inc l; inc l; ld ixl,a; ld a,(hl); sub c; cp b; jr c,1$");
    z80(z, "inc l; dec a; add a,(hl); dec l; jr c,1$; dec l; dec l; ld a,ixl; jp scene_pass_job");
    /* The new job is due with that one, and so may be later than scene_check can foresee. */
    z80(z, "1$:; dec l; dec l; pop bc; ld c,(hl); push bc; exx; ld c,%d; exx", UINT8_MAX);
    z80(z, "2$:; push hl; ld hl,2; add hl,sp; ex de,hl; ld (hl),e; inc l; ld (hl),d");
}

void order_emit_array(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld sp,scene_array+%d; ld hl,scene_end; push hl; ld hl,(scene_head); inc b; jr 2$",
        array_bytes(scene));
    z80(z, "1$:; push hl; dec l; ld a,(hl); dec l; ld l,(hl); ld h,a; 2$:; djnz 1$");
    z80(z, "ld (scene_order),sp");
}

/* The most by which a sprite that is not put off must be ahead of the row that it is due at. */
static int32_t lateness(const Scene *scene) {
    const Sprites *sprites = scene->build->sprites;
    return sprites ? units_above((sprites->height - 1) * ROW_TSTATES / 8) : 0;
}

/* Out: C = the slack that would surely do for every job that is left, and D = 0xFF; or C = 255 and
 * D = 0 where none is known. In: A = the most that the rows can lose on the beam. */
static void emit_enough(const Scene *scene) {
    Z80 *z = scene->code;
    z80(z, "ld de,(scene_visible); ld d,0; ld hl,scene_overheads; add hl,de; add a,(hl); jr c,1$");
    z80(z, "ld hl,scene_jobs_cost; add a,(hl); jr c,1$; dec d; cp d; jr nz,2$");
    z80(z, "1$:; ld d,0; ld a,%d; 2$:; ld c,a", UINT8_MAX);
}

/* In: A = the units from now until the beam reaches row B, which is drawn; HL = the next row's
 * cost, DE = the distance to the one after; C = the most that any rows together lose on the beam.
 * Out: carry if the beam would catch up. */
static void emit_check(const Scene *scene) {
    Z80 *z = scene->code;
    /* What each job costs beside its own code, in eighths of a unit. E turns, and lends the
     * fraction a bit at a time. */
    int32_t eighths = units_above(8 * jobs_overhead_tstates(scene)), bits = 0;
    for (int32_t i = 0; i < 8; i++)
        bits = bits << 1 | ((i * eighths + 7) / 8 + eighths / 8 != ((i + 1) * eighths + 7) / 8);
    z80(z, "scene_check:; ex af,af'; push bc; exx; pop bc; ld a,c");
    emit_enough(scene);
    z80(z, "ld e,%d; ld ix,(scene_order)", bits);
    z80(z, "3$:; ld l,(ix+0); ld h,(ix+1); ld a,(hl); inc a; jr z,8$; rrca; rrca; rrca; dec a");
    z80(z, "sub b; jr z,4$; jp m,4$; push af; add a,b; ld b,a; pop af; call 9$; ret c");
    z80(z, "ex af,af'; cp c; jr z,6$; ret nc; 6$:; ex af,af'");
    z80(z, "4$:; inc l; ld a,b; add a,a; add a,a; add a,a; sub (hl); jr nc,5$; xor a");
    /* The job must be done by its top line, at three quarters of a unit a line before this row. */
    z80(z, "5$:; ld iyl,a; rrca; rrca; and 0x3F; sub iyl; neg; ld iyl,a");
    z80_repeat(z, JOB_COST - JOB_TOP, "inc l");
    z80(z, "ld a,(hl); and d; neg; add a,c; ld c,a");
    z80(z, "ex af,af'; sub (hl); ret c; rlc e; sbc a,%d; ret c; cp iyl; ret c; ex af,af'",
        MIN(eighths / 8, UINT8_MAX));
    z80(z, "inc ix; inc ix; jp 3$");
    z80(z, "8$:; ld a,%d; sub b; ret z", scene->view->rows - 1);

    /* Counts A rows. */
    z80(z, "9$:; exx; ld b,a; ex af,af'; 10$:; add a,%d; jr c,12$", UNITS_IN_ROW);
    z80(z, "11$:; sub (hl); ret c; add hl,de; djnz 10$; ex af,af'; exx; or a; ret");
    z80(z, "12$:; sbc a,a; jr 11$");

    z80(z, "scene_overheads:");
    for (int32_t count = 0; count <= scene->view->sprites; count++)
        z80(z, "db %d", MIN((count * eighths + 7) / 8 + lateness(scene), UINT8_MAX));
}

void order_emit(const Scene *scene) {
    scene_space(scene, "scene_array", PLACE_FAST, array_bytes(scene), 0);
    /* The list ends at a job that is due before any other, and the array at one that never is. */
    z80(build_block(scene->build, (BlockSpec){"scene_head", "engine", PLACE_FAST, 90, 4}),
        "dw scene_floor; scene_floor:; db 0; scene_end:; db %d", LIST_END);
    if (scene_is_sorted(scene))
        emit_check(scene);
}
