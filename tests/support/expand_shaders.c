// Writes shaders to the current folder as a driver would get them, for glslang to validate:
// every shader, for every key type, option and code path, those that need a GPU included.
#include "gpu/source.h"
#include "library/planner.h"

#include <stdio.h>
#include <string.h>

static bool write_shader(const char *name, const char *defines, size_t variant) {
    ws_error error;
    ws_source source;
    if (!ws_source_expand(&(ws_sources){ws_app_files, NULL}, name, defines, &source, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    FILE *file = fopen(ws_format("%zu-%s", variant, strrchr(name, '/') + 1).text, "w");
    const bool written = file && fputs(source.text.chars, file) >= 0;
    ws_text_free(&source.text);
    return file && fclose(file) == 0 && written;
}

int main(void) {
    static ws_plan plan;
    for (size_t i = 0; i < 24; i++) {
        const ws_sort_params params = {.type = (ws_key_type)(i % 6),
                                       .descending = i / 2 % 2,
                                       .values = {i / 6 % 2, 0},
                                       .segment_offsets = {i >= 12, 0},
                                       .end_bit = i % 5 == 0 ? 9 : 0};
        ws_sort_device device = {.subgroups = (ws_subgroup_api)(i / 3 % 3),
                                 .subgroup_size = 8u << i % 4};
        device.team_size = WS_MIN(device.subgroup_size, 32);
        device.lockstep = device.subgroups && i % 2;
        ws_sort_planner planner;
        ws_sort_planner_begin(&planner, &plan, &device, &params);
        const ws_label defines =
            ws_format("%s LEVELS=256u",
                      ws_sort_pass_defines(&planner, (ws_tile_shape){256, .items = 16}).text);
        for (const ws_embedded_file *file = ws_app_files; file->name; file++) {
            const bool computes = ws_ends_with(file->name, ".comp");
            const bool draws =
                ws_ends_with(file->name, ".vert") || ws_ends_with(file->name, ".frag");
            if ((computes || (draws && i == 0)) &&
                !write_shader(file->name, computes ? defines.text : "", i))
                return 1;
        }
    }
    return 0;
}
