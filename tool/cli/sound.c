/* blit80 sound */
#include "cli/cli.h"
#include "fit/nibbles.h"
#include "import/input.h"
#include "import/recording.h"

bool cli_sound(int argc, char **argv, GError **error) {
    static const Usage USAGE = {
        "FROM TO",
        "Converts between sound files and plain four-bit samples (.bin), or takes the recordings\n"
        "out of an emulator's snapshot (.szx, .z80 or .sna).",
        "  blit80 sound boom.wav boom.bin --rate 11025  two samples a byte, for any player\n"
        "  blit80 sound boom.bin boom.wav --rate 11025  and back\n"
        "  blit80 sound parrot.szx voice.wav            what b80_sample_record heard\n",
        2, 2};
    int rate = AUDIO_RATE_DEFAULT;
    const GOptionEntry entries[] = {
        {"rate", 0, 0, G_OPTION_ARG_INT, &rate, "Samples a second in the .bin (8000)", "N"}, {0}};
    g_auto(GStrv) operands = cli_parse(argc, argv, &USAGE, entries, NULL, error);
    if (!operands)
        return false;
    const char *from = operands[0], *to = operands[1];
    if (rate < AUDIO_RATE_LEAST || rate > AUDIO_RATE_MOST)
        return FAIL(error, "--rate cannot be %d; give %d to %d", rate, AUDIO_RATE_LEAST,
                    AUDIO_RATE_MOST);
    const bool snapshot =
        input_is(from, ".szx") || input_is(from, ".z80") || input_is(from, ".sna");
    const bool to_wav = snapshot || nibbles_is_file(from);
    if (to_wav ? !input_is(to, ".wav") : !nibbles_is_file(to))
        return FAIL(error, "%s: %s converts to a %s file; give a name that ends so", to, from,
                    to_wav ? ".wav" : ".bin");
    if (snapshot)
        return recordings_export_snapshot(from, to, error);
    g_autoptr(Audio) audio = (to_wav ? nibbles_read : audio_read)(from, rate, error);
    return audio && (to_wav ? audio_write : nibbles_write)(audio, to, error);
}
