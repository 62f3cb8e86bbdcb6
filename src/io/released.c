#include "io/released.h"

#include "base/error.h"

#include <stdint.h>
#include <string.h>

// The 64-bit FNV-1a hash of each file's name followed by its text. A release adds those of its
// files that are new, and none is ever taken out.
static const uint64_t released[] = {
    0x03cb28653c940c43, 0x060da948ac61378b, 0x065ee3dc7221cfc8, 0x0c6124aa66d18648,
    0x24d20b717abbce98, 0x2925f2595b045d00, 0x2a531677e599b62d, 0x3a123dcac1af1930,
    0x3fb6dad943009e5e, 0x3fe6ae21b0236cbc, 0x44d074c55468c4a5, 0x4b13b2c12cdd0fec,
    0x4b8533ea1202e529, 0x4d5ec5d033d9dfbb, 0x4daa3e9a1018e5c6, 0x51a0e208d3c17e84,
    0x55c251295deaf05e, 0x58ff095fb282e332, 0x5b20bbe432c3546c, 0x5eb1d3d9cf2a2982,
    0x7380d9b08477effd, 0x74ed4081742bbda0, 0x7634b5a7ac5a059b, 0x76cf4edf7ee3effa,
    0x78f3263dde925b7f, 0x7a6fdb144d9b0d84, 0x7b0c402251eb3780, 0x7b432eb61eb4f8a6,
    0x7c8f140211d212c1, 0x7db786241d9972b7, 0x7e695424e7c3a327, 0x81a92a54162b469c,
    0x81f42ec95c4da253, 0x88eee8d02f2badf4, 0x8a1ebb347c71ad3e, 0x8e9157c52c844384,
    0x9c2fb768391855c9, 0x9e04022a64425212, 0xa181a2572c8f76dc, 0xa3bd70a146d563cf,
    0xa41b3f1852532416, 0xa43bb4093911d84e, 0xa4aae2b6811e272b, 0xaae1a2d71300b695,
    0xabc8f508765bbe58, 0xac33d28dbdd3d1ba, 0xb30eae27a82fb9d9, 0xb3eeb8eba7509692,
    0xb62f90f5cda068a6, 0xbcfae0ee2b744ad7, 0xbdc08643a1b75c28, 0xc0fec8219ffec9ba,
    0xc785653939a802b7, 0xcce1f09c94b81f70, 0xce39accf5d114e38, 0xd16be99d4499fcf3,
    0xd2e9580bc49c5d61, 0xd35aa82504b55329, 0xdb6a49ff223f1d71, 0xdc40416a57b7e308,
    0xdc74d71f96be47d4, 0xdf4befeaf047bf8c, 0xe1e155beed7219ea, 0xe67274dff8ed814d,
    0xeca7237bfc033ee6};

static uint64_t extend_hash(uint64_t hash, const char *text) {
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    return hash;
}

bool ws_was_released(const char *name, const char *text) {
    const uint64_t hash = extend_hash(extend_hash(UINT64_C(0xcbf29ce484222325), name), text);
    for (size_t i = 0; i < WS_COUNT(released); i++)
        if (released[i] == hash)
            return true;
    return false;
}

// Past the end of the keys, these loads of 0.1.0 read an element that another invocation may be
// writing, and throw the value away. The trace would blame the user's edit for that race.
static const struct {
    const char *name, *old_text, *new_text;
} corrections[] = {
    {"shaders/sort/tile.glsl", "source = pick(index < size, source, 0u);",
     "source = pick(index < size, source, min(left.begin, max_count - 1u)); "
     "if (index == 0u) tile_keys[TILE] = LAST_KEY;"},
    {"shaders/sort/bitonic_fused.glsl",
     "pick(position < count, load_key(min(position, max_count - 1u)), LAST_KEY);",
     "position < count ? load_key(position) : LAST_KEY;"},
    {"shaders/sort/bitonic_tile.comp", "= load_value(min(position, max_count - 1u));",
     "= position < count ? load_value(position) : 0u;"},
    {"shaders/sort/bitonic_wide.comp", "= load_value(min(positions[i], max_count - 1u));",
     "= positions[i] < count ? load_value(positions[i]) : 0u;"},
};

void ws_mend_released_lines(const char *name, ws_text *text) {
    for (size_t i = 0; i < WS_COUNT(corrections) && !text->failed; i++) {
        const char *found = strstr(text->chars, corrections[i].old_text);
        if (!found || strcmp(name, corrections[i].name) != 0)
            continue;
        ws_text mended = {0};
        ws_text_print(&mended, "%.*s%s%s", (int)(found - text->chars), text->chars,
                      corrections[i].new_text, found + strlen(corrections[i].old_text));
        ws_text_free(text);
        *text = mended;
    }
}
