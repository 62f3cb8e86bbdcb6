#include "library/probe.h"

#include "gpu/gl/buffer.h"
#include "gpu/gl/program.h"
#include "gpu/gl/state.h"
#include "library/device.h"

#include <stdlib.h>
#include <string.h>

enum { INDEX_BITS = 10 };

// One invocation's, as in probe.comp.
typedef struct answers {
    uint32_t ballots[INDEX_BITS];
    uint32_t indices_before, out_of_turn;
} answers;

static uint32_t right_ballot(uint32_t team_start, uint32_t team_size, uint32_t bit) {
    uint32_t ballot = 0;
    for (uint32_t lane = 0; lane < team_size; lane++)
        ballot |= (~(team_start + lane) >> bit & 1) << lane;
    return ballot;
}

static bool are_right(const answers *found, uint32_t group_size, uint32_t team_size) {
    for (uint32_t index = 0, sum = 0; index < group_size; sum += index++) {
        if (found[index].indices_before != sum)
            return false;
        for (uint32_t bit = 0; bit < INDEX_BITS; bit++)
            if (found[index].ballots[bit] !=
                right_ballot(index - index % team_size, team_size, bit))
                return false;
    }
    return true;
}

// `found` holds zeros, and they go to the device first: memory that an earlier probe used would
// hold the right answers even if this one never ran.
static void ask(const ws_gl *gl, const ws_sort_device *device, uint32_t group_size,
                answers *found) {
    const size_t size = group_size * sizeof *found;
    const ws_label defines =
        ws_format("%s %s GROUP_SIZE=%u%s", ws_sort_variant_defines((ws_sort_variant){0}).text,
                  ws_sort_team_defines(device).text, group_size, ws_size_suffix(device));
    const GLuint program =
        ws_gl_compute_program(gl, &(ws_sources){ws_sort_files, .is_for_es = gl->is_es},
                              "shaders/sort/probe.comp", defines.text, NULL);
    if (!program)
        return;
    GLuint buffer = 0;
    gl->GenBuffers(1, &buffer);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    gl->BufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)size, found, GL_STREAM_READ);
    gl->UseProgram(program);
    gl->DispatchCompute(1, 1, 1);
    (gl->MemoryBarrier)(GL_BUFFER_UPDATE_BARRIER_BIT);
    const void *mapped =
        gl->MapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    if (mapped) {
        memcpy(found, mapped, size);
        gl->UnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    }
    ws_gl_buffer_destroy(gl, &buffer);
    gl->DeleteProgram(program);
}

static bool teams_work(const ws_gl *gl, ws_sort_device *device) {
    const uint32_t group_size = device->radix_pairs_tile.group_size; // the largest that votes
    answers *found = ws_allocate(group_size, sizeof *found, NULL);
    if (!found)
        return false;
    ws_gl_state state;
    if (ws_gl_state_save(gl, &state, NULL)) {
        ask(gl, device, group_size, found);
        ws_gl_state_restore(gl, &state);
    }
    const bool right = are_right(found, group_size, device->team_size);
    for (uint32_t i = 0; i < group_size; i++)
        device->orders_atomics &= found[i].out_of_turn == 0;
    free(found);
    return right;
}

bool ws_sort_fall_back_if_unsound(const ws_gl *gl, const ws_gl_info *info, ws_sort_device *device) {
    if (device->path != WS_PATH_SUBGROUP || teams_work(gl, device))
        return false;
    return ws_sort_device_choose(info, WS_PATH_CORE, device, NULL);
}
