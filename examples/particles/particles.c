// A million translucent particles, sorted from far to near in every frame.
// `particles N` draws N frames, checks the last order, and quits.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <warpscope/sort.h>

enum { PARTICLES = 1 << 20 };
enum { POSITIONS, DEPTHS, INDICES, CHECK, BUFFERS };

static void require(bool ok, const char *message) {
    if (!ok) {
        fprintf(stderr, "particles: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

static GLuint load_program(GLenum stage, const char *path) {
    char text[4096] = "";
    FILE *file = fopen(path, "r");
    require(file && fread(text, 1, sizeof text - 1, file) > 0, path);
    fclose(file);
    return glCreateShaderProgramv(stage, 1, &(const GLchar *){text});
}

static GLFWwindow *open_window(void) {
    require(glfwInit(), "there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow *window = glfwCreateWindow(800, 800, "particles", NULL, NULL);
    require(window, "there is no OpenGL 4.3");
    glfwMakeContextCurrent(window);
    return window;
}

static void prepare_drawing(GLuint buffers[BUFFERS]) {
    GLuint vertex_array = 0, pipeline = 0;
    glGenBuffers(BUFFERS, buffers);
    for (GLuint i = 0; i < BUFFERS; i++) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, buffers[i]);
        glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)PARTICLES * (i == POSITIONS ? 16 : 4),
                     NULL, GL_STATIC_COPY);
    }
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glBindVertexBuffer(0, buffers[POSITIONS], 0, 16);
    glEnableVertexAttribArray(0);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[INDICES]);
    glGenProgramPipelines(1, &pipeline);
    glBindProgramPipeline(pipeline);
    glUseProgramStages(pipeline, GL_COMPUTE_SHADER_BIT,
                       load_program(GL_COMPUTE_SHADER, SHADERS "/move.comp"));
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT,
                       load_program(GL_VERTEX_SHADER, SHADERS "/particle.vert"));
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT,
                       load_program(GL_FRAGMENT_SHADER, SHADERS "/particle.frag"));
    GLint mover = 0;
    glGetProgramPipelineiv(pipeline, GL_COMPUTE_SHADER, &mover);
    glActiveShaderProgram(pipeline, (GLuint)mover);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

int main(int argc, char **argv) {
    const long frames = argc > 1 ? strtol(argv[1], NULL, 10) : -1;
    GLFWwindow *window = open_window();
    GLuint buffers[BUFFERS];
    prepare_drawing(buffers);

    ws_error error;
    ws_sorter *sorter =
        ws_sorter_create(&(ws_sorter_params){.get_proc_address = glfwGetProcAddress}, &error);
    require(sorter, error.message);
    const ws_sort_params far_to_near = {.keys = {.buffer = buffers[DEPTHS]},
                                        .values = {.buffer = buffers[INDICES]},
                                        .type = WS_KEY_F32,
                                        .count = PARTICLES,
                                        .descending = true};

    for (long frame = 0; frame != frames && !glfwWindowShouldClose(window); frame++) {
        glUniform1f(0, (float)glfwGetTime() / 2);
        glDispatchCompute(PARTICLES / 256, 1, 1);
        require(ws_sort(sorter, &far_to_near, &error), error.message);
        glMemoryBarrier(GL_ELEMENT_ARRAY_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawElements(GL_POINTS, PARTICLES, GL_UNSIGNED_INT, NULL);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }

    ws_check_result result;
    require(ws_keys_check_sorted(sorter, &far_to_near, (ws_buffer_ref){.buffer = buffers[CHECK]},
                                 &error),
            error.message);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof result, &result);
    require(glGetError() == GL_NO_ERROR, "OpenGL reported an error");
    printf("%u of %d particles out of order\n", result.failures, PARTICLES);
    ws_sorter_destroy(sorter);
    glfwTerminate();
    return result.failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
