// A million translucent particles. In every frame the GPU culls them, orders the rest from far to
// near, and draws those, and the host never learns how many there are.
//
// `particles N [PICTURE.ppm]` draws N frames, checks the last one, and quits.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <warpscope/sort.h>

enum { PARTICLES = 1 << 20, WIDTH = 960, HEIGHT = 600 };
enum { ALL, SEEN, ORDER, COMMAND, BUFFERS };

// As in move.comp.
typedef struct particle {
    float place[2], depth;
    uint32_t colour;
} particle;

typedef struct draw_command {
    uint32_t count, instances, first_index, base_vertex, base_instance;
} draw_command;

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
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "particles", NULL, NULL);
    require(window, "there is no OpenGL 4.3");
    glfwMakeContextCurrent(window);
    return window;
}

static void make_buffers(GLuint buffers[BUFFERS]) {
    const size_t sizes[] = {[ALL] = sizeof(particle), [SEEN] = sizeof(particle), [ORDER] = 4};
    glGenBuffers(BUFFERS, buffers);
    for (GLuint i = ALL; i <= ORDER; i++) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, buffers[i]);
        glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)(PARTICLES * sizes[i]), NULL,
                     GL_STATIC_COPY);
    }
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffers[COMMAND]);
    glBufferData(GL_DRAW_INDIRECT_BUFFER, sizeof(draw_command), &(draw_command){.instances = 1},
                 GL_STATIC_COPY);
}

static void prepare_drawing(const GLuint buffers[BUFFERS]) {
    GLuint vertex_array = 0, pipeline = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[ORDER]);
    glBindVertexBuffer(0, buffers[SEEN], 0, sizeof(particle));
    glVertexAttribFormat(0, 2, GL_FLOAT, GL_FALSE, offsetof(particle, place));
    glVertexAttribFormat(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(particle, colour));
    glVertexAttribBinding(1, 0);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);

    const GLuint mover = load_program(GL_COMPUTE_SHADER, SHADERS "/move.comp");
    glGenProgramPipelines(1, &pipeline);
    glBindProgramPipeline(pipeline);
    glUseProgramStages(pipeline, GL_COMPUTE_SHADER_BIT, mover);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT,
                       load_program(GL_VERTEX_SHADER, SHADERS "/particle.vert"));
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT,
                       load_program(GL_FRAGMENT_SHADER, SHADERS "/particle.frag"));
    glActiveShaderProgram(pipeline, mover);
    glPointSize(2);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glClearColor(0.04f, 0.045f, 0.06f, 1);
}

static void read_back(GLuint buffer, size_t size, void *data) {
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)size, data);
}

static bool check_frame(const GLuint buffers[BUFFERS]) {
    static particle all[PARTICLES], seen[PARTICLES];
    static uint32_t order[PARTICLES];
    uint32_t drawn = 0, in_sight = 0, misplaced = 0;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    read_back(buffers[ALL], sizeof all, all);
    read_back(buffers[SEEN], sizeof seen, seen);
    read_back(buffers[ORDER], sizeof order, order);
    read_back(buffers[COMMAND], sizeof drawn, &drawn);
    require(glGetError() == GL_NO_ERROR, "OpenGL reported an error");
    for (size_t i = 0; i < PARTICLES; i++)
        in_sight += all[i].colour != 0;
    for (size_t i = 1; i < drawn && drawn == in_sight; i++)
        misplaced += seen[order[i] % PARTICLES].depth > seen[order[i - 1] % PARTICLES].depth;
    printf("%u of %d particles in sight, %u drawn, %u out of order\n", in_sight, PARTICLES, drawn,
           misplaced);
    return drawn == in_sight && misplaced == 0;
}

static void save_picture(const char *path) {
    static unsigned char rows[HEIGHT][3 * WIDTH];
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, rows);
    FILE *file = fopen(path, "wb");
    require(file, path);
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (size_t y = HEIGHT; y-- > 0;)
        fwrite(rows[y], 1, sizeof rows[y], file);
    require(fclose(file) == 0, path);
}

int main(int argc, char **argv) {
    const long frames = argc > 1 ? strtol(argv[1], NULL, 10) : -1;
    GLFWwindow *window = open_window();
    GLuint buffers[BUFFERS];
    make_buffers(buffers);
    prepare_drawing(buffers);

    // The number kept is the count of the sort, and of the draw.
    const ws_buffer_ref seen_count = {buffers[COMMAND], offsetof(draw_command, count)};
    const ws_select_params cull = {.input = {buffers[ALL], 0},
                                   .element_size = sizeof(particle),
                                   .count = PARTICLES,
                                   .flags = {buffers[ALL], offsetof(particle, colour)},
                                   .flag_stride = sizeof(particle),
                                   .output = {buffers[SEEN], 0},
                                   .selected_count = seen_count};
    const ws_argsort_params far_to_near = {.keys = {buffers[SEEN], offsetof(particle, depth)},
                                           .type = WS_KEY_F32,
                                           .count = PARTICLES,
                                           .order = {buffers[ORDER], 0},
                                           .descending = true,
                                           .key_stride = sizeof(particle),
                                           .device_count = seen_count};
    ws_error error;
    ws_sorter *sorter =
        ws_sorter_create(&(ws_sorter_params){.get_proc_address = glfwGetProcAddress}, &error);
    require(sorter, error.message);
    const ws_prepare_params calls = {.argsort = &far_to_near, .select = &cull};
    require(ws_sorter_prepare(sorter, &calls, &error), error.message);

    for (long frame = 0; frame != frames && !glfwWindowShouldClose(window); frame++) {
        glUniform1f(0, frames < 0 ? (float)glfwGetTime() / 4 : (float)frame / 60);
        glDispatchCompute(PARTICLES / 256, 1, 1);
        require(ws_select(sorter, &cull, &error), error.message);
        require(ws_argsort(sorter, &far_to_near, &error), error.message);
        glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT |
                        GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawElementsIndirect(GL_POINTS, GL_UNSIGNED_INT, NULL);
        if (argc > 2 && frame + 1 == frames)
            save_picture(argv[2]);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }

    const bool is_right = check_frame(buffers);
    ws_sorter_destroy(sorter);
    glfwTerminate();
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
