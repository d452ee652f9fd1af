/* A tune packed so that it plays straight from its bank, with no buffer.
 *
 * The registers form five streams, each a word and a five-bit level: tone and volume for each
 * channel, mixer and noise, and the envelope's period and shape. A stream is a list of tokens. One
 * kind of token calls a run of earlier ones, of any stream, which may hold calls too; so a note, a
 * bar and a pattern are each stored once. */
#ifndef FIT_SCORE_H
#define FIT_SCORE_H

#include "import/tune.h"

enum { SCORE_STREAMS = 5, SCORE_DEPTH = 5 /* calls within calls */, SCORE_PART_BYTES = 16384 };

/* A token's low bits give its kind, and the rest its number. */
typedef enum {
    TOKEN_WORD = 0,  /* nnnnn000 low high: sets the level to n, and the word */
    TOKEN_STEP = 4,  /* nnnnn100 step: sets the level, and adds to the word's low byte */
    TOKEN_LEVEL = 2, /* nnnnn010: sets the level */
    TOKEN_WAIT = 6,  /* nnnnn110: changes nothing in this frame and n more */
    TOKEN_CALL = 1,  /* nnnnnnn1 address: plays n tokens from there */
} TokenKind;

/* A wait of this number is the last stream's token for the last frame of a passage. After it come
 * that stream's three registers, then the link to the next passage: its bank, and a pointer for
 * each stream. */
enum { SCORE_END = 31, SCORE_LINK_BYTES = 1 + 2 * SCORE_STREAMS };

/* What the player takes, in T-states. */
enum {
    SCORE_COST_IDLE = 55, /* a stream that is waiting */
    SCORE_COST_WORD = 222,
    SCORE_COST_STEP = 225,
    SCORE_COST_LEVEL = 190,
    SCORE_COST_WAIT = 194,
    SCORE_COST_CALL = 97,
    SCORE_COST_RETURN = 58,
    SCORE_COST_END = 391,
};

typedef struct {
    int32_t stream_at[SCORE_STREAMS]; /* in its part's bytes */
    int32_t link_at;
    int32_t part;
} Passage;

/* What goes in one bank. The links are left as zeros. */
typedef struct {
    GByteArray *bytes;
    GArray *calls; /* int32_t, rising: where there is a word that is an offset in the bytes */
} ScorePart;

typedef struct {
    GArray *parts;    /* ScorePart */
    GArray *passages; /* Passage */
    int32_t loop;     /* the passage that follows the last, or -1 */
    int32_t size;
    int32_t worst; /* T-states that the streams take in one frame */
} Score;

Score *score_pack(const Tune *tune);
void score_free(Score *score);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Score, score_free)

/* The registers of a stream. The mixer has no high byte: -1. */
typedef struct {
    int32_t low, high, level;
} StreamRegisters;
extern const StreamRegisters SCORE_REGISTERS[SCORE_STREAMS];

#endif
