"""Sorts an OpenGL buffer from Python, through ctypes and the shared library.

It makes a context with no window by itself. With ModernGL or PyOpenGL, use their context and their
buffer's name in its place. `sort.py [LIBRARY]` prints five sorted numbers.
"""

import sys
from ctypes import (CDLL, CFUNCTYPE, Structure, byref, c_bool, c_char, c_float, c_int, c_size_t, c_uint32, c_void_p,
                    cast, sizeof)


class Error(Structure):
    _fields_ = [("status", c_int), ("message", c_char * 2048)]


class SorterParams(Structure):
    _fields_ = [("get_proc_address", c_void_p), ("path", c_int)]


class BufferRef(Structure):
    _fields_ = [("buffer", c_uint32), ("offset", c_size_t)]


class SortParams(Structure):
    _fields_ = [("keys", BufferRef), ("type", c_int), ("count", c_size_t), ("values", BufferRef),
                ("descending", c_bool), ("segment_offsets", BufferRef), ("segment_count", c_size_t),
                ("begin_bit", c_uint32), ("end_bit", c_uint32), ("device_count", BufferRef),
                ("method", c_int), ("stride", c_uint32)]


WS_KEY_F32 = 2
EGL_PLATFORM_DEVICE, EGL_OPENGL_API, EGL_NONE = 0x313F, 0x30A2, 0x3038
EGL_VERSION_4_3 = (0x3098, 4, 0x30FB, 3)
GL_COPY_READ_BUFFER, GL_STATIC_COPY, GL_BUFFER_UPDATE_BARRIER_BIT = 0x8F36, 0x88E6, 0x200


def make_context(egl: CDLL) -> None:
    egl.eglGetProcAddress.restype = egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = c_void_p
    device = c_void_p()
    list_devices = CFUNCTYPE(c_int, c_int, c_void_p, c_void_p)(egl.eglGetProcAddress(b"eglQueryDevicesEXT"))
    list_devices(1, byref(device), byref(c_int()))
    display = c_void_p(egl.eglGetPlatformDisplay(EGL_PLATFORM_DEVICE, device, None))
    egl.eglInitialize(display, None, None)
    egl.eglBindAPI(EGL_OPENGL_API)
    context = c_void_p(egl.eglCreateContext(display, None, None, (c_int * 5)(*EGL_VERSION_4_3, EGL_NONE)))
    egl.eglMakeCurrent(display, None, None, context)


def main(library: str = "libwarpscope-sort.so.0") -> None:
    egl, gl, warpscope = CDLL("libEGL.so.1"), CDLL("libOpenGL.so.0"), CDLL(library)
    warpscope.ws_sorter_create.restype = c_void_p
    warpscope.ws_sort.restype = c_bool
    make_context(egl)

    numbers, buffer = (c_float * 5)(2.5, -1, 40, 0.25, 7), c_uint32()
    gl.glGenBuffers(1, byref(buffer))
    gl.glBindBuffer(GL_COPY_READ_BUFFER, buffer)
    gl.glBufferData(GL_COPY_READ_BUFFER, c_size_t(sizeof(numbers)), numbers, GL_STATIC_COPY)

    error = Error()
    loader = SorterParams(cast(egl.eglGetProcAddress, c_void_p))
    sorter = c_void_p(warpscope.ws_sorter_create(byref(loader), byref(error)))
    params = SortParams(keys=BufferRef(buffer), type=WS_KEY_F32, count=len(numbers))
    if not sorter or not warpscope.ws_sort(sorter, byref(params), byref(error)):
        sys.exit(error.message.decode())

    gl.glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT)
    gl.glGetBufferSubData(GL_COPY_READ_BUFFER, c_size_t(0), c_size_t(sizeof(numbers)), numbers)
    print(*numbers)
    warpscope.ws_sorter_destroy(sorter)


if __name__ == "__main__":
    main(*sys.argv[1:])
