// Runs under the test layer. Shows that the layer catches a wrong order, and that the bridge's
// own order passes.
#include "support/support.h"

#include "gpu/gl/transfer.h"

#include <CL/cl_gl.h>

static uint32_t seen_by_gl(const ws_bridge_buffer *buffer) {
    uint32_t word = 0;
    ws_gl_buffer_read(&buffer->bridge->context->gl, buffer->name, 0, sizeof word, &word);
    return word;
}

static void only_the_right_order_works(void **state) {
    ws_error error;
    ws_bridge_buffer buffer;
    const ws_bridge *bridge = ws_machine_cl(*state, &error);
    MUST(bridge &&
         ws_bridge_buffer_create(&buffer, bridge, (ws_cl_buffer){.name = "shared", .size = 64},
                                 &error) &&
         ws_bridge_to_gl(&buffer, &error));
    assert_true(bridge->shared);
    cl_command_queue queue = bridge->cl.queue;

    assert_false(ws_cl_fill(&bridge->cl, buffer.shared, 64, 42, NULL));
    assert_int_equal(
        clEnqueueCopyBuffer(queue, buffer.cl.memory, buffer.shared, 0, 0, 64, 0, NULL, NULL),
        CL_INVALID_OPERATION);
    assert_int_equal(clEnqueueReleaseGLObjects(queue, 1, &buffer.shared, 0, NULL, NULL),
                     CL_INVALID_OPERATION);
    for (uint32_t word = 42; word < 44; word++) {
        ws_bridge_touch(&buffer);
        MUST(ws_cl_fill(&bridge->cl, buffer.cl.memory, 64, word, &error));
        assert_int_not_equal(seen_by_gl(&buffer), word);
        MUST(ws_bridge_to_gl(&buffer, &error));
        assert_int_equal(seen_by_gl(&buffer), word);
    }
    ws_bridge_buffer_destroy(&buffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_the_right_order_works)};
    return cmocka_run_group_tests(tests, open_machine, close_machine);
}
