/* Names the code at each address of a game. */
#ifndef PROFILE_PLACES_H
#define PROFILE_PLACES_H

#include "build/game.h"

/* A function, or a part of the engine that has a label. */
typedef struct {
    char *name;  /* as C spells it */
    char *asset; /* such as "sprite ship", for code made for one; else NULL */
    uint16_t start;
    bool in_game; /* the game's own C */
    bool waits;   /* a loop that only waits, by a label that ends in "_wait" or "_idle" */
} CodePlace;

typedef struct Places Places;

Places *places_new(const Game *game);
void places_free(Places *places);

int32_t places_count(const Places *places);
const CodePlace *places_get(const Places *places, int32_t index);
/* The index of the place at an address, while that bank is mapped there. */
int32_t places_find(const Places *places, int32_t bank, uint16_t address);

#endif
