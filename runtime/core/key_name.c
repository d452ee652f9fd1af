#include "blit80/input.h"

/* Eight names a row, one after another: a table of pointers would double their size. */
/* clang-format off */
static const char NAMES[] =
#ifdef B80_TI86
    "DOWN\0" "LEFT\0" "RIGHT\0" "UP\0" "\0" "\0" "\0" "\0"
    "ENTER\0" "+\0" "-\0" "*\0" "/\0" "^\0" "CLEAR\0" "\0"
    "(-)\0" "3\0" "6\0" "9\0" ")\0" "TAN\0" "CUSTOM\0" "\0"
    ".\0" "2\0" "5\0" "8\0" "(\0" "COS\0" "PRGM\0" "DEL\0"
    "0\0" "1\0" "4\0" "7\0" "EE\0" "SIN\0" "TABLE\0" "X-VAR\0"
    "\0" "STO\0" ",\0" "X^2\0" "LN\0" "LOG\0" "GRAPH\0" "ALPHA\0"
    "F5\0" "F4\0" "F3\0" "F2\0" "F1\0" "2ND\0" "EXIT\0" "MORE\0"
    "\0" "\0" "\0" "\0" "\0" "\0" "\0" "\0"
#else
    "CAPS\0" "Z\0" "X\0" "C\0" "V\0" "\0" "\0" "\0"
    "A\0" "S\0" "D\0" "F\0" "G\0" "\0" "\0" "\0"
    "Q\0" "W\0" "E\0" "R\0" "T\0" "\0" "\0" "\0"
    "1\0" "2\0" "3\0" "4\0" "5\0" "\0" "\0" "\0"
    "0\0" "9\0" "8\0" "7\0" "6\0" "\0" "\0" "\0"
    "P\0" "O\0" "I\0" "U\0" "Y\0" "\0" "\0" "\0"
    "ENTER\0" "L\0" "K\0" "J\0" "H\0" "\0" "\0" "\0"
    "SPACE\0" "SYMBOL\0" "M\0" "N\0" "B\0" "\0" "\0" "\0"
#endif
    ;
/* clang-format on */

const char *b80_key_name(b80_key key) {
    if (key >= B80_KEY_COUNT)
        return "";
    const char *name = NAMES;
    while (key)
        if (!*name++)
            key--;
    return name;
}
