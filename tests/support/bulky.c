#include "support/bulky.h"

#include "support/play.h"

char *bulky_game(const char *name, const char *settings, int32_t tables) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)tables);
    g_autoptr(GString) code = g_string_new(NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    uint16_t sum = 0;
    for (int32_t table = 0; table < tables; table++) {
        g_string_append_printf(code, "static const uint8_t table%d[500] = \"", table);
        for (int32_t i = 0; i < 500; i++) {
            const uint8_t byte = (uint8_t)g_rand_int(random);
            g_string_append_printf(code, "\\x%02x", byte);
            sum = (uint16_t)(sum * 3 + byte);
        }
        g_string_append(code, "\";\n");
        g_string_append_printf(list, "table%d, ", table);
    }
    g_string_append_printf(
        code,
        "static const uint8_t *const tables[] = {%s0};\n"
        "volatile uint8_t verdict;\n"
        "int main(void) {\n"
        "    uint16_t sum = 0;\n"
        "    for (const uint8_t *const *table = tables; *table; table++)\n"
        "        for (const uint8_t *at = *table, *end = at + 500; at != end; at++)\n"
        "            sum = sum * 3 + *at;\n"
        "    verdict = sum == %uU ? 1 : 2;\n"
        "    return 0;\n"
        "}",
        list->str, sum);
    return game_folder(name, settings, code->str);
}
