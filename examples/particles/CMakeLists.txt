cmake_minimum_required(VERSION 3.21)
project(particles LANGUAGES C)

find_package(warpscope REQUIRED)
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(particles particles.c)
target_link_libraries(particles PRIVATE warpscope::sort glfw OpenGL::OpenGL)
target_compile_definitions(particles PRIVATE SHADERS="${CMAKE_CURRENT_SOURCE_DIR}")
