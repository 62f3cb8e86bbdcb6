// Guard zones: bytes on both sides of a device buffer that no kernel may write.
//
// A zone is filled with one word, over and over. The word is a signalling NaN, so a float that is
// read from a zone spoils the result, and adding anything to it in place changes its bits. It
// differs from buffer to buffer, so copying one zone into another shows too.
#ifndef WS_GPU_GUARD_H
#define WS_GPU_GUARD_H

#include "base/text.h"

typedef enum ws_guard_side { WS_GUARD_BEFORE, WS_GUARD_AFTER } ws_guard_side;

// A zone's size is a multiple of this, which suits every driver's rules for a buffer's offset.
enum { WS_GUARD_UNIT = 4096 };

// The size of each zone around `size` bytes, which a likely mistake overruns by `reach` bytes (0 if
// there is no telling). It shrinks, if need be to 0, to keep the whole within `largest` bytes.
size_t ws_guard_size(size_t size, uint64_t reach, uint64_t largest);

// `name` is the buffer's, as people read it: "C", or "the scratch keys".
uint32_t ws_guard_word(const char *name);

// Looks at a copy of one zone. If it was written to, returns false and says where in `breach`.
bool ws_guard_is_intact(const uint32_t *zone, size_t size, ws_guard_side side, const char *name,
                        ws_label *breach);

#endif
