"""The exercises' solutions: what takes the place of each one's TODO line."""

import re

from harness import SOURCE

GAPS = {
    "01-add-one.cl": "out[i] = in[i] + 1;",
    "02-guard.comp": "if (i >= count) return;",
    "03-reverse.cl": """if (lane < length) copy[lane] = values[first + lane];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < length) values[first + lane] = copy[length - 1 - lane];""",
    "04-stencil.cl": """for (int slot = lane; slot < SIZE + 4; slot += SIZE) {
            const int from = i - lane + slot - 2;
            window[slot] = from >= 0 && from < count ? in[from] : 0;
        }""",
    "05-histogram.comp": """if (lane < 16u) own_bins[lane] = 0u;
        barrier();
        if (i < count) atomicAdd(own_bins[values[i]], 1u);
        barrier();
        if (lane < 16u) atomicAdd(bins[lane], own_bins[lane]);""",
    "06-reduce.comp": """for (uint stride = 64u; stride > 0u; stride /= 2u) {
            if (lane < stride) partial[lane] += partial[lane + stride];
            barrier(); // the round is over
        }""",
    "07-scan.comp": """for (uint back = 1u; back < 128u; back *= 2u) {
            uint earlier = lane >= back ? running[lane - back] : 0u;
            barrier(); // all have read
            running[lane] += earlier;
            barrier();
        }""",
    "08-transpose.cl": """barrier(CLK_LOCAL_MEM_FENCE);
        if (left + y < columns && top + x < rows) b[(left + y) * rows + top + x] = tile[x][y];""",
    "09-banks.cl": "#define PADDING 4",
    "10-tiled-product.cl": """a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        b_tile[y][x] = start + y < k && column < n ? b[(start + y) * n + column] : 0;
        barrier(CLK_LOCAL_MEM_FENCE); // full
        for (uint i = 0; i < TILE; i++) sum += a_tile[y][i] * b_tile[i][x];
        barrier(CLK_LOCAL_MEM_FENCE); // read""",
    "11-darts.cl": "if (i < count && dot(darts[i], darts[i]) < 1) atomic_inc(hits);",
    "12-bitonic-step.comp": """if (partner < i || partner >= count) return;
        uint first = keys[i], second = keys[partner];
        keys[i] = min(first, second);
        keys[partner] = max(first, second);""",
    "13-merge.comp": """bool is_first = i < split;
        uint low = is_first ? split : 0u, high = is_first ? count : split;
        while (low < high) {
            uint middle = (low + high) / 2u;
            if (is_first ? keys[middle] < key : keys[middle] <= key) low = middle + 1u; else high = middle;
        }
        place = i + low - split;""",
}


def solved(name, *changes):
    """The solution whose name starts so, with each pair of an old and a new text applied."""
    (name,) = (known for known in GAPS if known.startswith(name))
    text = re.sub(r"// TODO.*", GAPS[name], (SOURCE / "assets/exercises" / name).read_text())
    for old, new in zip(changes[::2], changes[1::2]):
        assert old in text, old
        text = text.replace(old, new)
    return text


def line_of(text, part):
    return text[:text.index(part)].count("\n") + 1
