// The folder of --source-dir: reading its shaders and kernels, and knowing which of them ran.
#ifndef WS_IO_SOURCE_FOLDER_H
#define WS_IO_SOURCE_FOLDER_H

#include "gpu/source.h"

#include <stdatomic.h>

// A built-in file, or one of the user's own that another includes.
typedef struct ws_folder_file {
    ws_label name;
    bool is_edited;       // when it was last read
    bool was_wanted;      // it is in the folder, and was read for a compiler
    uint64_t edit_ran_at; // the folder's `builds` when an edited version was last built, or 0
} ws_folder_file;

enum { WS_FOLDER_FILES = 256 };

typedef struct ws_source_folder {
    ws_edits edits; // for a ws_sources
    const char *path;
    const ws_embedded_file *table;
    ws_folder_file files[WS_FOLDER_FILES];
    atomic_size_t file_count; // another thread may read the names up to here
    uint64_t builds;          // grows with every file that is built
    // Each file's edited text when it was last read, and when it last compiled; or empty.
    ws_text read[WS_FOLDER_FILES], built[WS_FOLDER_FILES];
    bool
        goes_back; // while it is set, compilers get what last compiled, and not what is on the disk
} ws_source_folder;

// `path` must outlive it.
ws_source_folder *ws_source_folder_open(const char *path, const ws_embedded_file *table,
                                        ws_error *error);

void ws_source_folder_close(ws_source_folder *folder); // takes NULL, too

// The file's place in the folder. The caller frees the text.
ws_text ws_source_folder_path(const ws_source_folder *folder, const char *name);
bool ws_source_folder_has(const ws_source_folder *folder, const char *name);

// The text of a source file, however an editor saved it: as UTF-8, with plain line ends.
bool ws_source_file_read(const char *path, ws_text *text, ws_error *error);

#endif
