// A folder's files, kept in memory so that other folders can be given the same.
#ifndef WS_OS_TREE_COPY_H
#define WS_OS_TREE_COPY_H

#include "base/core.h"

// It starts zeroed, as the copy of an empty folder.
typedef struct ws_tree_copy {
    struct ws_copied_entry *entries; // each folder comes before what it holds
    size_t count;
} ws_tree_copy;

// Replaces the copy with one of `folder`, or with an empty one if a part of that cannot be read.
// Links are left out.
void ws_tree_copy_take(ws_tree_copy *copy, const char *folder);

// Fills an empty folder. After a failure, that may hold a part of a file.
bool ws_tree_copy_put(const ws_tree_copy *copy, const char *folder);

void ws_tree_copy_free(ws_tree_copy *copy);

#endif
