#include "io/released.h"

#include "base/error.h"

#include <stdint.h>
#include <string.h>

// The 64-bit FNV-1a hash of each file's name followed by its text. A release adds those of its
// files that are new, and none is ever taken out.
static const uint64_t released[] = {
    0x00d8b0a5d350d66e, 0x03cb28653c940c43, 0x060da948ac61378b, 0x065ee3dc7221cfc8,
    0x06cade45a2696a90, 0x0798c685002fa183, 0x0c6124aa66d18648, 0x0ca9e1266f72df92,
    0x18f65cea6433c4d6, 0x1b1e66a1761466d5, 0x1c5894d55fe47455, 0x1c9b19e34e64b4c0,
    0x1eb7cfd0893e2a85, 0x1febe715053234eb, 0x205b3267b0a39d5d, 0x20a26e69553d612e,
    0x22b4469c043cabf8, 0x24860d134486704e, 0x24d20b717abbce98, 0x26c883a4531ea15b,
    0x2925f2595b045d00, 0x2a450288568373bb, 0x2a531677e599b62d, 0x2b53417de861ed44,
    0x2b859898e5ec9a87, 0x354458d0484fd3d4, 0x36de06b99b8b9974, 0x37a0d292562d28f1,
    0x3a123dcac1af1930, 0x3fb6dad943009e5e, 0x3fe6ae21b0236cbc, 0x44d074c55468c4a5,
    0x474bd71dbedb4c21, 0x489aa2d14c946287, 0x4ae97d1a700558da, 0x4b13b2c12cdd0fec,
    0x4b8533ea1202e529, 0x4d5ec5d033d9dfbb, 0x4daa3e9a1018e5c6, 0x4ec3c2cd2e9a7ae5,
    0x4fc330811cd4f796, 0x5104f14deeb9a257, 0x51a0e208d3c17e84, 0x54f35d86f791ec8c,
    0x55c251295deaf05e, 0x58ff095fb282e332, 0x5b20bbe432c3546c, 0x5eb1d3d9cf2a2982,
    0x5ec0a15811022733, 0x6063af35618a9206, 0x63f3c791c2ae06f0, 0x6a436a117937162e,
    0x6b747f9d3ba25b3a, 0x6c73c9d6bf569df3, 0x6cad973d3f2795ca, 0x6cb4011d4b42c572,
    0x6ce0da965fe1e7a0, 0x7105c93feb370afa, 0x71dbf9220eeaff03, 0x7290da390c5aad08,
    0x7380d9b08477effd, 0x73e6a6827a849b2a, 0x74ed4081742bbda0, 0x7634b5a7ac5a059b,
    0x76cf4edf7ee3effa, 0x77f70f04bb9b657c, 0x78f3263dde925b7f, 0x7a6fdb144d9b0d84,
    0x7acad42174a0cc15, 0x7b0c402251eb3780, 0x7b432eb61eb4f8a6, 0x7c8f140211d212c1,
    0x7db786241d9972b7, 0x7e695424e7c3a327, 0x7eae33b8abaa2a8b, 0x7f91a0f941f7f89e,
    0x7f9b9fa033c850e5, 0x81a92a54162b469c, 0x81f42ec95c4da253, 0x851c24f4af7dbe8b,
    0x88eee8d02f2badf4, 0x8a1ebb347c71ad3e, 0x8d81dc4e10c9ac02, 0x8dbf742ef46e73e7,
    0x8e8337a1b04158ca, 0x8e9157c52c844384, 0x956a5f71d9571384, 0x96037c61527883dc,
    0x9af36c8d93727ce5, 0x9c2e15fca0c46cc4, 0x9c2fb768391855c9, 0x9e04022a64425212,
    0x9f0cf765946a9a9f, 0xa181a2572c8f76dc, 0xa3bd70a146d563cf, 0xa41b3f1852532416,
    0xa43bb4093911d84e, 0xa4a9429b24bd5d39, 0xa4aae2b6811e272b, 0xa514607a9ce8f887,
    0xa5814ad9a5b365d2, 0xa8f36d6e03b4a4e7, 0xaa97db3e00b5f54c, 0xaae1a2d71300b695,
    0xabc8f508765bbe58, 0xac33d28dbdd3d1ba, 0xad0cbfa477aac52c, 0xae453044d2391fcb,
    0xb0f66641f0c13fa7, 0xb14964cdf98f8d09, 0xb30eae27a82fb9d9, 0xb3eeb8eba7509692,
    0xb62f90f5cda068a6, 0xb8a25591c4a3e649, 0xbcfae0ee2b744ad7, 0xbdc08643a1b75c28,
    0xbe9945455c99733d, 0xbef223d7914186f1, 0xc051604ddfbd60a2, 0xc0fec8219ffec9ba,
    0xc1cc6712c773fcc8, 0xc1fd064feefd37f3, 0xc6c482975a325962, 0xc785653939a802b7,
    0xc9d51d8457619417, 0xcc535c070cbf3183, 0xccd9fefd913d5fe1, 0xcce1f09c94b81f70,
    0xce39accf5d114e38, 0xce56572d8edc5f16, 0xd16be99d4499fcf3, 0xd1b55791e8f43fcc,
    0xd2e9580bc49c5d61, 0xd35aa82504b55329, 0xd573815b55a5febe, 0xdb6a49ff223f1d71,
    0xdc40416a57b7e308, 0xdc74d71f96be47d4, 0xdf4befeaf047bf8c, 0xe1e155beed7219ea,
    0xe3e5fff34b6b6232, 0xe4e83fd9cf4c2e70, 0xe629f9a03b470bcb, 0xe67274dff8ed814d,
    0xe6f081891c97b7a6, 0xec67f44e758d93a3, 0xeca7237bfc033ee6, 0xf01df89b533a320d,
    0xf12f61a0a714f64a, 0xf64693d4f5285bd0, 0xfc45d35bd8611f45, 0xfd2c4c0771a90452,
    0xffc9be139deb3f23};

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
