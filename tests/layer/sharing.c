// cl_khr_gl_sharing, by copying at each acquire and release.
//
// It is stricter than a driver. Using a buffer that is not acquired, or acquiring or releasing
// twice, is an error. GL sees rubbish from the acquire until the clFinish after the release.
#include "layer.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <GL/glcorearb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OBJECTS = 64, MAX_ARGUMENTS = 4096 };

typedef struct shared {
    cl_mem memory;
    GLuint name;
    size_t size;
    enum { WITH_GL, ACQUIRED, RELEASING } state;
} shared;

typedef struct argument {
    cl_kernel kernel;
    cl_uint index;
    cl_mem memory;
} argument;

static shared objects[MAX_OBJECTS];
static argument arguments[MAX_ARGUMENTS];
static cl_context sharing_context;

// libglvnd's entry points serve whichever context is current, GLX's too.
#define GL(type, name) ((type)eglGetProcAddress(name))

static shared *find(cl_mem memory) {
    for (size_t i = 0; i < MAX_OBJECTS; i++)
        if (objects[i].memory == memory)
            return &objects[i];
    return NULL;
}

static cl_int reject(const char *mistake) {
    fprintf(stderr, "test layer: %s\n", mistake);
    return CL_INVALID_OPERATION;
}

static bool is_off_limits(cl_mem memory) {
    return memory && find(memory) && find(memory)->state != ACQUIRED;
}

static void read_gl(const shared *object, void *data) {
    GL(PFNGLGETNAMEDBUFFERSUBDATAPROC, "glGetNamedBufferSubData")
    (object->name, 0, (GLsizeiptr)object->size, data);
}

// By way of another buffer, since the storage may be immutable.
static void write_gl(const shared *object, const void *data) {
    const GLsizeiptr size = (GLsizeiptr)object->size;
    GLuint staging = 0;
    GL(PFNGLCREATEBUFFERSPROC, "glCreateBuffers")(1, &staging);
    GL(PFNGLNAMEDBUFFERDATAPROC, "glNamedBufferData")(staging, size, data, GL_STREAM_DRAW);
    GL(PFNGLCOPYNAMEDBUFFERSUBDATAPROC, "glCopyNamedBufferSubData")
    (staging, object->name, 0, 0, size);
    GL(PFNGLDELETEBUFFERSPROC, "glDeleteBuffers")(1, &staging);
}

static cl_context_properties property(const cl_context_properties *list,
                                      cl_context_properties name) {
    for (; list && *list; list += 2)
        if (*list == name)
            return list[1];
    return 0;
}

static bool names_gl(const cl_context_properties *list) {
    return property(list, CL_GL_CONTEXT_KHR) && property(list, CL_CONTEXT_PLATFORM) &&
           !property(list, CL_GLX_DISPLAY_KHR) != !property(list, CL_EGL_DISPLAY_KHR);
}

static cl_int context_info(const cl_context_properties *list, cl_gl_context_info name, size_t size,
                           void *value, size_t *size_out) {
    if (!names_gl(list) || name != CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR ||
        size < sizeof(cl_device_id))
        return CL_INVALID_VALUE;
    if (size_out)
        *size_out = sizeof(cl_device_id);
    const cl_context_properties number = property(list, CL_CONTEXT_PLATFORM);
    cl_platform_id platform = NULL;
    memcpy(&platform, &number, sizeof number);
    return driver->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, value, NULL);
}

static void *function_address(cl_platform_id platform, const char *name) {
    const clGetGLContextInfoKHR_fn function = context_info;
    void *address = NULL;
    memcpy(&address, &function, sizeof address);
    return strcmp(name, "clGetGLContextInfoKHR") == 0
               ? address
               : driver->clGetExtensionFunctionAddressForPlatform(platform, name);
}

static cl_context create_context(const cl_context_properties *list, cl_uint count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *data, cl_int *status) {
    cl_context context = driver->clCreateContext(NULL, count, devices, notify, data, status);
    sharing_context = names_gl(list) ? context : NULL;
    return context;
}

static cl_mem create_from_gl(cl_context context, cl_mem_flags flags, cl_GLuint name,
                             cl_int *status) {
    shared *object = find(NULL);
    if (context != sharing_context || !object || has_fault("share-fails")) {
        *status = CL_INVALID_CONTEXT;
        return NULL;
    }
    GLint64 size = 0;
    GL(PFNGLGETNAMEDBUFFERPARAMETERI64VPROC, "glGetNamedBufferParameteri64v")
    (name, GL_BUFFER_SIZE, &size);
    *object = (shared){driver->clCreateBuffer(context, flags, (size_t)size, NULL, status), name,
                       (size_t)size, WITH_GL};
    return object->memory;
}

static cl_int acquire(cl_command_queue queue, cl_uint count, const cl_mem *list, cl_uint waits,
                      const cl_event *wait_list, cl_event *event) {
    for (cl_uint i = 0; i < count; i++) {
        shared *object = find(list[i]);
        if (!object || object->state != WITH_GL)
            return reject("acquired a buffer that GL does not have");
        void *data = malloc(object->size);
        if (!data)
            return CL_OUT_OF_HOST_MEMORY;
        read_gl(object, data);
        driver->clEnqueueWriteBuffer(queue, object->memory, CL_TRUE, 0, object->size, data, 0, NULL,
                                     NULL);
        write_gl(object, memset(data, 0xa5, object->size));
        free(data);
        object->state = ACQUIRED;
    }
    return driver->clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
}

static cl_int release(cl_command_queue queue, cl_uint count, const cl_mem *list, cl_uint waits,
                      const cl_event *wait_list, cl_event *event) {
    for (cl_uint i = 0; i < count; i++) {
        shared *object = find(list[i]);
        if (!object || object->state != ACQUIRED)
            return reject("released a buffer that was not acquired");
        object->state = RELEASING;
    }
    return driver->clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
}

static cl_int finish(cl_command_queue queue) {
    for (shared *object = objects; object < objects + MAX_OBJECTS; object++) {
        if (object->state != RELEASING)
            continue;
        void *data = malloc(object->size);
        if (!data)
            return CL_OUT_OF_HOST_MEMORY;
        driver->clEnqueueReadBuffer(queue, object->memory, CL_TRUE, 0, object->size, data, 0, NULL,
                                    NULL);
        if (!has_fault("share-loses-data"))
            write_gl(object, data);
        free(data);
        object->state = WITH_GL;
    }
    return driver->clFinish(queue);
}

static cl_int release_memory(cl_mem memory) {
    shared *object = find(memory);
    if (object && object->state != WITH_GL)
        reject("destroyed a buffer that was still acquired");
    if (object)
        *object = (shared){0};
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        if (arguments[i].memory == memory)
            arguments[i] = (argument){0};
    return driver->clReleaseMemObject(memory);
}

static cl_int release_kernel(cl_kernel kernel) {
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        if (arguments[i].kernel == kernel)
            arguments[i] = (argument){0};
    return driver->clReleaseKernel(kernel);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    cl_mem memory = value && size == sizeof(cl_mem) ? *(const cl_mem *)value : NULL;
    argument *spare = NULL;
    for (argument *entry = arguments; entry < arguments + MAX_ARGUMENTS; entry++) {
        if (entry->kernel == kernel && entry->index == index)
            *entry = (argument){0};
        spare = entry->kernel ? spare : entry;
    }
    if (memory && find(memory) && spare)
        *spare = (argument){kernel, index, memory};
    return driver->clSetKernelArg(kernel, index, size, value);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t *offset,
                     const size_t *global, const size_t *local, cl_uint waits,
                     const cl_event *wait_list, cl_event *event) {
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        if (arguments[i].kernel == kernel && is_off_limits(arguments[i].memory))
            return reject("a kernel used a buffer that was not acquired");
    return driver->clEnqueueNDRangeKernel(queue, kernel, rank, offset, global, local, waits,
                                          wait_list, event);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem memory, cl_bool blocks, size_t offset,
                           size_t size, const void *data, cl_uint waits, const cl_event *wait_list,
                           cl_event *event) {
    return is_off_limits(memory) ? reject("wrote a buffer that was not acquired")
                                 : driver->clEnqueueWriteBuffer(queue, memory, blocks, offset, size,
                                                                data, waits, wait_list, event);
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem memory, const void *pattern,
                          size_t pattern_size, size_t offset, size_t size, cl_uint waits,
                          const cl_event *wait_list, cl_event *event) {
    return is_off_limits(memory)
               ? reject("filled a buffer that was not acquired")
               : driver->clEnqueueFillBuffer(queue, memory, pattern, pattern_size, offset, size,
                                             waits, wait_list, event);
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                          size_t to_offset, size_t size, cl_uint waits, const cl_event *wait_list,
                          cl_event *event) {
    return is_off_limits(from) || is_off_limits(to)
               ? reject("copied a buffer that was not acquired")
               : driver->clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, waits,
                                             wait_list, event);
}

static cl_mem create_part(cl_mem whole, cl_mem_flags flags, cl_buffer_create_type type,
                          const void *region, cl_int *status) {
    if (whole && find(whole)) {
        *status = reject("asked for part of a GL buffer, on which NVIDIA's driver crashes");
        return NULL;
    }
    return driver->clCreateSubBuffer(whole, flags, type, region, status);
}

void install_sharing(cl_icd_dispatch *table) {
    table->clGetExtensionFunctionAddressForPlatform = function_address;
    table->clCreateContext = create_context;
    table->clCreateFromGLBuffer = create_from_gl;
    table->clEnqueueAcquireGLObjects = acquire;
    table->clEnqueueReleaseGLObjects = release;
    table->clFinish = finish;
    table->clReleaseMemObject = release_memory;
    table->clReleaseKernel = release_kernel;
    table->clSetKernelArg = set_argument;
    table->clEnqueueNDRangeKernel = launch;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clEnqueueFillBuffer = fill_buffer;
    table->clEnqueueCopyBuffer = copy_buffer;
    table->clCreateSubBuffer = create_part;
}
