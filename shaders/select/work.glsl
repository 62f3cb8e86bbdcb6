// What a selection's passes hand on: the number kept, the count if it came from the device, and an
// entry for each tile. With the count here, select.comp needs only four storage blocks.

#ifndef WORK_QUALIFIERS
#define WORK_QUALIFIERS
#endif
layout(std430, binding = WORK_BINDING) WORK_QUALIFIERS buffer Work {
    uint kept_in_all, device_count;
    uvec2 entries[];
};

// A binding must start on a boundary of up to 256 bytes, so the data starts `first` words in.
uniform uint first[8];
uniform uint count;
uniform bool count_on_device;
uniform uint first_group; // a long pass is split into several dispatches
