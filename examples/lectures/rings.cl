// Each work-item paints one pixel, so the grid has two dimensions, as the picture does.

//! let width = 60
//! let height = 36
//! grid width, height
//! group 16, 8
//! size = width, height
//! picture = float[height][width] out
__kernel void rings(int2 size, __global float *picture) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < size.x && y < size.y)
        picture[y * size.x + x] = cos(0.7f * hypot(x - 0.5f * size.x, y - 0.5f * size.y));
}
