// A program that releases its sorter after glfwTerminate has unloaded the driver, as a destructor
// of a global object would. e2e/test_installed.py links it to no GL library but GLFW.
#include <GLFW/glfw3.h>
#include <warpscope/sort.h>

int main(void) {
    if (!glfwInit())
        return 1;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwMakeContextCurrent(glfwCreateWindow(64, 64, "late release", NULL, NULL));
    ws_sorter *sorter =
        ws_sorter_create(&(ws_sorter_params){.get_proc_address = glfwGetProcAddress}, NULL);
    const bool is_ready = ws_sorter_prepare(
        sorter, &(ws_prepare_params){.reduce = &(ws_reduce_params){.count = 9}}, NULL);
    glfwTerminate();
    ws_sorter_abandon(sorter);
    ws_sorter_abandon(NULL);
    return is_ready ? 0 : 1;
}
