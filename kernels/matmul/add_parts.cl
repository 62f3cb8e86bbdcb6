// Where K was cut into parts, each has left a C of its own. A work group sums COLUMNS elements over
// all of them: each of its rows of work-items takes every ROWS-th part, and the first adds the
// rows.

__kernel __attribute__((reqd_work_group_size(COLUMNS, ROWS, 1))) void
add_parts(uint count, uint part_count, __global const float *restrict parts,
          __global float *restrict c) {
    __local float sums[ROWS][COLUMNS];
    const uint element = get_global_id(0), x = get_local_id(0), y = get_local_id(1);
    float sum = 0;
#pragma unroll 8
    for (uint part = y; part < (element < count ? part_count : 0); part += ROWS)
        sum += parts[part * count + element];
    sums[y][x] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (y > 0 || element >= count)
        return;
    for (uint row = 1; row < ROWS; row++)
        sum += sums[row][x];
    c[element] = sum;
}
