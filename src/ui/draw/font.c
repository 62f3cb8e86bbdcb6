#include "ui/draw/font.h"

#include "gpu/source.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <math.h>

enum { REGULAR, SEMIBOLD, MONOSPACED, FACE_COUNT };
enum { ATLAS_EDGE = 2048, SLOTS = 4096 };

static const struct {
    int face;
    float size;
} styles[WS_STYLE_COUNT] = {
    [WS_BODY] = {REGULAR, 14},      [WS_SMALL] = {REGULAR, 12},
    [WS_STRONG] = {SEMIBOLD, 14},   [WS_TITLE] = {SEMIBOLD, 20},
    [WS_MONO] = {MONOSPACED, 13},   [WS_MONO_SMALL] = {MONOSPACED, 11},
    [WS_FIGURE] = {MONOSPACED, 24}, [WS_LARGE] = {REGULAR, 27},
    [WS_HEADLINE] = {SEMIBOLD, 48},
};

struct ws_font {
    const ws_gl *gl;
    FT_Library library;
    FT_Face faces[FACE_COUNT];
    GLuint atlas;
    float scale;
    int shelf_x, shelf_y, shelf_height; // glyphs fill the atlas in rows
    bool is_full;
    size_t glyph_count;
    struct {
        uint32_t key; // 0 for a free slot
        ws_glyph glyph;
    } slots[SLOTS];
};

float ws_style_size(ws_style style) {
    return styles[style].size;
}

static void upload(const ws_font *font, ws_glyph place, int pitch, const uint8_t *coverage) {
    const ws_gl *gl = font->gl;
    gl->BindTexture(GL_TEXTURE_2D, font->atlas);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, pitch);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, place.atlas_x, place.atlas_y, place.width, place.height,
                      GL_RED, GL_UNSIGNED_BYTE, coverage);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

ws_font *ws_font_create(const ws_gl *gl, ws_error *error) {
    static const char *const files[FACE_COUNT] = {"regular", "semibold", "monospaced"};
    ws_font *font = ws_allocate(1, sizeof *font, error);
    if (!font)
        return NULL;
    font->gl = gl;
    bool ok = FT_Init_FreeType(&font->library) == 0;
    for (size_t i = 0; ok && i < FACE_COUNT; i++) {
        const ws_embedded_file *file = ws_embedded_find(ws_font_files, files[i]);
        ok = FT_New_Memory_Face(font->library, file->bytes, (FT_Long)file->size, 0,
                                &font->faces[i]) == 0;
    }
    if (!ok) {
        ws_font_destroy(font);
        ws_error_set(error, WS_ERROR_MEMORY, "FreeType cannot load the built-in fonts");
        return NULL;
    }
    gl->GenTextures(1, &font->atlas);
    gl->BindTexture(GL_TEXTURE_2D, font->atlas);
    gl->TexStorage2D(GL_TEXTURE_2D, 1, GL_R8, ATLAS_EDGE, ATLAS_EDGE);
    gl->ObjectLabel(GL_TEXTURE, font->atlas, -1, "glyph atlas");
    upload(font, (ws_glyph){.width = 1, .height = 1}, 1, &(uint8_t){255});
    return font;
}

void ws_font_destroy(ws_font *font) {
    if (!font)
        return;
    font->gl->DeleteTextures(1, &font->atlas);
    FT_Done_FreeType(font->library);
    free(font);
}

void ws_font_set_scale(ws_font *font, float scale) {
    if (scale == font->scale && !font->is_full)
        return;
    memset(font->slots, 0, sizeof font->slots);
    font->scale = scale;
    font->is_full = false;
    font->glyph_count = 0;
    font->shelf_x = 2;
    font->shelf_y = font->shelf_height = 0;
}

GLuint ws_font_atlas(const ws_font *font) {
    return font->atlas;
}

static bool find_room(ws_font *font, ws_glyph *glyph) {
    if (font->shelf_x + glyph->width > ATLAS_EDGE) {
        font->shelf_y += font->shelf_height;
        font->shelf_x = font->shelf_height = 0;
    }
    glyph->atlas_x = font->shelf_x;
    glyph->atlas_y = font->shelf_y;
    font->shelf_x += glyph->width;
    font->shelf_height = WS_MAX(font->shelf_height, glyph->height);
    return font->shelf_y + glyph->height <= ATLAS_EDGE;
}

// A character that the style's face lacks comes from another: Inter has no ⊕ or ⌈, for example.
static FT_Face face_for(const ws_font *font, ws_style style, uint32_t character) {
    FT_Face own = font->faces[styles[style].face];
    if (FT_Get_Char_Index(own, character))
        return own;
    for (size_t i = 0; i < FACE_COUNT; i++)
        if (FT_Get_Char_Index(font->faces[i], character))
            return font->faces[i];
    return font->faces[REGULAR];
}

static ws_glyph rasterise(ws_font *font, ws_style style, uint32_t character, int phase) {
    FT_Face face = face_for(font, style, character);
    FT_Set_Char_Size(face, 0, lroundf(64 * styles[style].size * font->scale), 72, 72);
    FT_Set_Transform(face, NULL, &(FT_Vector){64 * phase / WS_GLYPH_PHASES, 0});
    if (FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) != 0)
        return (ws_glyph){0};
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    ws_glyph glyph = {.width = (int)bitmap->width,
                      .height = (int)bitmap->rows,
                      .left = face->glyph->bitmap_left,
                      .top = face->glyph->bitmap_top,
                      .advance = (float)face->glyph->linearHoriAdvance / 65536};
    if (!find_room(font, &glyph)) {
        font->is_full = true;
        glyph.width = 0;
    }
    if (glyph.width > 0)
        upload(font, glyph, bitmap->pitch, bitmap->buffer);
    return glyph;
}

ws_glyph ws_font_glyph(ws_font *font, ws_style style, uint32_t character, int phase) {
    const uint32_t key =
        (character * WS_STYLE_COUNT + style) * WS_GLYPH_PHASES + (uint32_t)phase + 1;
    size_t slot = key % SLOTS;
    while (font->slots[slot].key && font->slots[slot].key != key)
        slot = (slot + 1) % SLOTS;
    if (font->slots[slot].key)
        return font->slots[slot].glyph;
    const ws_glyph glyph = rasterise(font, style, character, phase);
    if (font->glyph_count < SLOTS / 2) {
        font->glyph_count++;
        font->slots[slot].key = key;
        font->slots[slot].glyph = glyph;
    } else {
        font->is_full = true;
    }
    return glyph;
}
