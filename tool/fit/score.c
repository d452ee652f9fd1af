#include "fit/score.h"

const StreamRegisters SCORE_REGISTERS[SCORE_STREAMS] = {
    {AY_TONE, AY_TONE + 1, AY_VOLUME},         {AY_TONE + 2, AY_TONE + 3, AY_VOLUME + 1},
    {AY_TONE + 4, AY_TONE + 5, AY_VOLUME + 2}, {AY_MIXER, -1, AY_NOISE},
    {AY_ENVELOPE, AY_ENVELOPE + 1, AY_SHAPE},
};

enum {
    CALL_BYTES = 3,
    CALL_MOST = 127,
    /* The player counts the tokens outside any call too, and returns in vain when that wraps. */
    OUTER_COUNT = 256,
    CANDIDATES = 400,
};

/* How a tune is packed. Notes start together in all streams, and so would their calls: a budget of
 * T-states for each frame spreads those out, at some cost in bytes. */
typedef struct {
    int32_t budget;
    int32_t least_saving; /* in bytes; a short call can spoil a longer match later on */
} Effort;

/* A token of the tune written out with no calls. */
typedef struct {
    uint32_t code; /* its bytes, the first lowest */
    int32_t frame;
    int32_t offset;   /* of its bytes, were all written out */
    int32_t overhead; /* T-states of the calls before it and the returns after it */
    int32_t depth;
} Token;

/* A token as stored: one of the tune's, or a call that stands for several. */
typedef struct {
    int32_t first, count; /* the tune's tokens */
    int32_t at;           /* in the part's bytes */
    int32_t stream_end;   /* the token after its stream's last */
    int32_t older;        /* the last item before it that starts with the same token, or -1 */
} Item;

typedef struct {
    const Tune *tune;
    Effort effort;
    int32_t *costs;  /* T-states for each frame */
    int32_t *limits; /* for the stream being packed */
    GArray *tokens, *items;
    GHashTable *newest; /* a token's code to the last item that starts with it, plus one */
    ScorePart part;
} Packer;

static Token *token_at(const Packer *packer, int32_t index) {
    return &g_array_index(packer->tokens, Token, index);
}

static Item *item_at(const Packer *packer, int32_t index) {
    return &g_array_index(packer->items, Item, index);
}

/* ---- Frames to tokens ---- */

static int32_t token_size(uint32_t code) {
    return (code & 7) == TOKEN_WORD ? 3 : (code & 7) == TOKEN_STEP ? 2 : 1;
}

static int32_t token_cost(uint32_t code) {
    static const int32_t COSTS[] = {[TOKEN_WORD] = SCORE_COST_WORD,
                                    [TOKEN_STEP] = SCORE_COST_STEP,
                                    [TOKEN_LEVEL] = SCORE_COST_LEVEL,
                                    [TOKEN_WAIT] = SCORE_COST_WAIT};
    return COSTS[code & 7];
}

/* With no frame before, the token sets everything. */
static uint32_t change_code(StreamRegisters regs, const uint8_t *before, const uint8_t *now) {
    const uint32_t level = now[regs.level] << 3, high = regs.high < 0 ? 0 : now[regs.high];
    const int32_t step = before ? now[regs.low] - before[regs.low] : 0;
    if (!before || (regs.high >= 0 && high != before[regs.high]))
        return TOKEN_WORD | level | now[regs.low] << 8 | high << 16;
    if (step)
        return TOKEN_STEP | level | (uint8_t)step << 8;
    return now[regs.level] != before[regs.level] ? TOKEN_LEVEL | level : TOKEN_WAIT;
}

static void add_tokens(Packer *packer, int32_t stream, int32_t from, int32_t to) {
    const TuneFrame *frames = packer->tune->frames;
    for (int32_t frame = from; frame < to; frame++) {
        const uint32_t code =
            change_code(SCORE_REGISTERS[stream], frame > from ? frames[frame - 1].regs : NULL,
                        frames[frame].regs);
        Token *last =
            packer->tokens->len ? token_at(packer, (int32_t)packer->tokens->len - 1) : NULL;
        if (code == TOKEN_WAIT && last && (last->code & 7) == TOKEN_WAIT &&
            last->code >> 3 < SCORE_END - 1) {
            last->code += 1 << 3;
            packer->costs[frame] += SCORE_COST_IDLE;
            continue;
        }
        const Token token = {.code = code,
                             .frame = frame,
                             .offset = last ? last->offset + token_size(last->code) : 0};
        g_array_append_val(packer->tokens, token);
        packer->costs[frame] += token_cost(code);
    }
}

/* ---- Tokens to calls ---- */

typedef struct {
    int32_t item, items, tokens;
    int32_t saving;
} Match;

static bool affords(const Packer *packer, const Token *token, int32_t overhead) {
    return packer->costs[token->frame] + overhead <= packer->limits[token->frame];
}

/* The longest call from an item that gives the tokens from `at`, within the budget. */
static Match match_from(const Packer *packer, int32_t item, int32_t at, int32_t end) {
    Match match = {.item = item};
    const Item *first = item_at(packer, item), *next = first;
    const Item *past = item_at(packer, MIN(item + CALL_MOST, (int32_t)packer->items->len));
    const Token *old = token_at(packer, first->first), *now = token_at(packer, at);
    const int32_t most = MIN(end - at, first->stream_end - first->first);
    for (int32_t i = 0; i < most && next < past; i++) {
        const int32_t overhead = old[i].overhead + (i ? 0 : SCORE_COST_CALL);
        if (old[i].code != now[i].code || old[i].depth == SCORE_DEPTH ||
            (overhead && !affords(packer, &now[i], overhead)))
            break;
        if (first->first + i + 1 < next->first + next->count)
            continue;
        next++;
        if (affords(packer, &now[i], overhead + SCORE_COST_RETURN))
            match = (Match){item, (int32_t)(next - first), i + 1,
                            now[i].offset + token_size(now[i].code) - now->offset - CALL_BYTES};
    }
    return match;
}

static int32_t newest_with(const Packer *packer, uint32_t code) {
    return GPOINTER_TO_INT(g_hash_table_lookup(packer->newest, GUINT_TO_POINTER(code))) - 1;
}

static Match best_match(const Packer *packer, int32_t at, int32_t end) {
    Match best = {0};
    int32_t item = at < end ? newest_with(packer, token_at(packer, at)->code) : -1;
    for (int32_t tried = 0; item >= 0 && tried < CANDIDATES; tried++) {
        const Match match = match_from(packer, item, at, end);
        if (match.saving >= best.saving)
            best = match;
        item = item_at(packer, item)->older;
    }
    return best;
}

static void add_item(Packer *packer, int32_t at, int32_t count, int32_t end, uint32_t code,
                     int32_t size) {
    const uint32_t key = token_at(packer, at)->code;
    const Item item = {at, count, (int32_t)packer->part.bytes->len, end, newest_with(packer, key)};
    g_array_append_val(packer->items, item);
    g_hash_table_insert(packer->newest, GUINT_TO_POINTER(key), GINT_TO_POINTER(packer->items->len));
    code = GUINT32_TO_LE(code);
    g_byte_array_append(packer->part.bytes, (const uint8_t *)&code, size);
}

static void add_call(Packer *packer, int32_t at, int32_t end, Match match) {
    const Item callee = *item_at(packer, match.item);
    for (int32_t i = 0; i < match.tokens; i++) {
        const Token *old = token_at(packer, callee.first + i);
        Token *now = token_at(packer, at + i);
        now->depth = old->depth + 1;
        now->overhead = old->overhead + (i ? 0 : SCORE_COST_CALL) +
                        (i == match.tokens - 1 ? SCORE_COST_RETURN : 0);
        packer->costs[now->frame] += now->overhead;
    }
    const int32_t address_at = (int32_t)packer->part.bytes->len + 1;
    g_array_append_val(packer->part.calls, address_at);
    add_item(packer, at, match.tokens, end,
             TOKEN_CALL | match.items << 1 | (uint32_t)callee.at << 8, CALL_BYTES);
}

static void pack_stream(Packer *packer, int32_t at, int32_t end) {
    for (int32_t stored = 1; at < end; stored++) {
        const uint32_t code = token_at(packer, at)->code;
        const Match match = best_match(packer, at, end);
        if (match.saving >= packer->effort.least_saving &&
            best_match(packer, at + 1, end).saving <= match.saving + 1) {
            add_call(packer, at, end, match);
            at += match.tokens;
        } else {
            add_item(packer, at++, 1, end, code, token_size(code));
        }
        if (stored % OUTER_COUNT == 0)
            packer->costs[token_at(packer, at - 1)->frame] += SCORE_COST_RETURN;
    }
}

static Passage pack_passage(Packer *packer, int32_t from, int32_t to) {
    int32_t starts[SCORE_STREAMS + 1] = {(int32_t)packer->tokens->len};
    for (int32_t stream = 0; stream < SCORE_STREAMS; stream++) {
        add_tokens(packer, stream, from, stream == SCORE_STREAMS - 1 ? to - 1 : to);
        starts[stream + 1] = (int32_t)packer->tokens->len;
    }
    packer->costs[to - 1] += SCORE_COST_END;

    Passage passage = {0};
    for (int32_t stream = 0; stream < SCORE_STREAMS; stream++) {
        /* A stream leaves some of a frame's spare time to those after it. */
        for (int32_t frame = from; frame < to; frame++) {
            const int32_t spare = packer->effort.budget - packer->costs[frame];
            const int32_t share = 2 * spare / (SCORE_STREAMS + 1 - stream);
            packer->limits[frame] =
                packer->costs[frame] + MIN(spare, MAX(share, 2 * SCORE_COST_CALL));
        }
        passage.stream_at[stream] = (int32_t)packer->part.bytes->len;
        pack_stream(packer, starts[stream], starts[stream + 1]);
    }
    const uint8_t *last = packer->tune->frames[to - 1].regs + AY_ENVELOPE;
    const uint8_t end[4 + SCORE_LINK_BYTES] = {TOKEN_WAIT | SCORE_END << 3, last[0], last[1],
                                               last[2]};
    g_byte_array_append(packer->part.bytes, end, sizeof end);
    passage.link_at = (int32_t)packer->part.bytes->len - SCORE_LINK_BYTES;
    return passage;
}

/* ---- Parts and whole scores ---- */

static void clear_part(void *data) {
    ScorePart *part = data;
    g_byte_array_unref(part->bytes);
    g_array_unref(part->calls);
}

/* Gives the part's size. The loop must start a passage. */
static int32_t add_part(Score *score, const Tune *tune, Effort effort, int32_t from, int32_t to) {
    g_autofree int32_t *costs = g_new0(int32_t, tune->count),
                       *limits = g_new0(int32_t, tune->count);
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_autoptr(GHashTable) newest = g_hash_table_new(NULL, NULL);
    const ScorePart part = {g_byte_array_new(), g_array_new(FALSE, FALSE, sizeof(int32_t))};
    Packer packer = {tune, effort, costs, limits, tokens, items, newest, part};

    for (int32_t start = from, stop; start < to; start = stop) {
        stop = start < tune->loop && tune->loop < to ? tune->loop : to;
        Passage passage = pack_passage(&packer, start, stop);
        passage.part = (int32_t)score->parts->len;
        if (start == tune->loop)
            score->loop = (int32_t)score->passages->len;
        g_array_append_val(score->passages, passage);
    }
    for (int32_t frame = from; frame < to; frame++)
        score->worst = MAX(score->worst, costs[frame]);
    g_array_append_val(score->parts, part);
    return (int32_t)part.bytes->len;
}

/* In parts of equal time, which may turn out too large. */
static Score *pack_parts(const Tune *tune, Effort effort, int32_t parts, int32_t *largest) {
    Score *score = g_new0(Score, 1);
    score->parts = g_array_new(FALSE, FALSE, sizeof(ScorePart));
    g_array_set_clear_func(score->parts, clear_part);
    score->passages = g_array_new(FALSE, FALSE, sizeof(Passage));
    score->loop = -1;
    *largest = 0;
    for (int32_t i = 0; i < parts; i++) {
        const int32_t size =
            add_part(score, tune, effort, tune->count * i / parts, tune->count * (i + 1) / parts);
        score->size += size;
        *largest = MAX(*largest, size);
    }
    return score;
}

/* The quickest to play that fits a bank; failing that, the fewest banks. */
Score *score_pack(const Tune *tune) {
    static const Effort EFFORTS[] = {{1150, 4}, {1250, 3}};
    const size_t last = G_N_ELEMENTS(EFFORTS) - 1;
    for (size_t effort = 0, parts = 1;;) {
        int32_t largest;
        g_autoptr(Score) score = pack_parts(tune, EFFORTS[effort], (int32_t)parts, &largest);
        if (largest <= SCORE_PART_BYTES)
            return g_steal_pointer(&score);
        if (effort < last)
            effort++;
        else
            parts = MAX(parts + 1, (size_t)score->size / SCORE_PART_BYTES);
    }
}

void score_free(Score *score) {
    if (score) {
        g_array_unref(score->parts);
        g_array_unref(score->passages);
    }
    g_free(score);
}
