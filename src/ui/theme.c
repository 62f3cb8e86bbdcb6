// The colour maps are laid out in Oklab, where equal steps look equal. Lightness rises steadily
// along the sequential map, and away from the middle of the diverging one, so both still read
// without colour vision.
#include "ui/theme.h"

#include <math.h>
#include <stddef.h>

const char *const ws_theme_names[] = {"dark", "light", NULL};

enum { STOPS = 5 };

typedef struct stop {
    double lightness, chroma, hue; // degrees
} stop;

static uint8_t encode_srgb(double linear) {
    const double clipped = fmin(fmax(linear, 0), 1);
    const double encoded =
        clipped <= 0.0031308 ? 12.92 * clipped : 1.055 * pow(clipped, 1 / 2.4) - 0.055;
    return (uint8_t)lround(255 * encoded);
}

static ws_colour from_oklch(stop colour) {
    const double angle = colour.hue * M_PI / 180;
    const double a = colour.chroma * cos(angle), b = colour.chroma * sin(angle);
    const double l = pow(colour.lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = pow(colour.lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = pow(colour.lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    return (ws_colour){encode_srgb(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                       encode_srgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                       encode_srgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s), 255};
}

static void fill_map(ws_colour *map, const stop stops[STOPS]) {
    for (size_t i = 0; i < WS_MAP_STEPS; i++) {
        const double position = ((double)i + 0.5) / WS_MAP_STEPS * (STOPS - 1);
        const stop *from = &stops[(size_t)position], *to = from + 1;
        const double t = position - floor(position);
        // Grey has no hue of its own.
        const double from_hue = from->chroma > 0 ? from->hue : to->hue;
        const double to_hue = to->chroma > 0 ? to->hue : from->hue;
        map[i] = from_oklch((stop){from->lightness + t * (to->lightness - from->lightness),
                                   from->chroma + t * (to->chroma - from->chroma),
                                   from_hue + t * (to_hue - from_hue)});
    }
}

static ws_colour rgb(uint32_t hex) {
    return (ws_colour){(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255};
}

ws_theme ws_theme_make(int index) {
    // clang-format off
    static const stop stops[2][WS_MAP_COUNT][STOPS] = {
        {{{0.42, 0.16, 292}, {0.55, 0.15, 256}, {0.68, 0.115, 205}, {0.81, 0.16, 158}, {0.94, 0.17, 108}},
         {{0.82, 0.11, 305}, {0.55, 0.17, 292}, {0.26, 0, 0}, {0.55, 0.10, 185}, {0.86, 0.16, 160}}},
        {{{0.32, 0.15, 292}, {0.45, 0.14, 256}, {0.58, 0.10, 205}, {0.71, 0.15, 158}, {0.84, 0.17, 108}},
         {{0.40, 0.18, 300}, {0.68, 0.14, 295}, {0.97, 0, 0}, {0.72, 0.12, 175}, {0.44, 0.09, 165}}},
    };
    static const uint32_t inks[2][11] = {
        {0x0b0d12, 0x151922, 0x2a303d, 0xe9ecf2, 0x9ba5b7, 0x5d6779, 0xff9a4d, 0x5fdc9c, 0xff6470, 0x55dcc0, 0x9a86ff},
        {0xfcfcfd, 0xeef0f4, 0xd3d8e0, 0x14171e, 0x535d6e, 0x959eae, 0xcf5200, 0x0d7f49, 0xcc2334, 0x008f7a, 0x6244d8},
    };
    // clang-format on
    ws_theme theme;
    ws_colour *const fields[] = {&theme.ground, &theme.surface, &theme.rule,   &theme.text,
                                 &theme.muted,  &theme.faint,   &theme.accent, &theme.good,
                                 &theme.bad,    &theme.hit,     &theme.miss};
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++)
        *fields[i] = rgb(inks[index][i]);
    for (size_t map = 0; map < WS_MAP_COUNT; map++)
        fill_map(theme.maps[map], stops[index][map]);
    return theme;
}

ws_colour ws_theme_map(const ws_theme *theme, ws_colour_map map, float level) {
    return theme->maps[map][lroundf(fminf(fmaxf(level, 0), 1) * (WS_MAP_STEPS - 1))];
}

ws_colour ws_fade(ws_colour colour, float opacity) {
    colour.a = (uint8_t)lroundf((float)colour.a * fminf(fmaxf(opacity, 0), 1));
    return colour;
}

ws_colour ws_ink_on(ws_colour ground) {
    return ground.g > 140 ? (ws_colour){0, 0, 0, 255} : (ws_colour){255, 255, 255, 255};
}
