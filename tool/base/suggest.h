/* Help for a word that is not among those allowed. */
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

/* "did you mean \"size\"?" when a choice is close, or else "the choices are a, b and c". The
 * choices end with NULL. The caller frees the result. */
char *suggest(const char *word, const char *const *choices);

#endif
