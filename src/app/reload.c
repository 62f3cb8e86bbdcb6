#include "app/reload.h"

#include "base/clock.h"
#include "base/random.h"

#include <sys/stat.h>

bool ws_sources_changed(ws_reloader *reloader, const ws_sources *sources) {
    if (!sources->folder || ws_now() < reloader->looked_at + 0.2)
        return false;
    uint64_t fingerprint = 0;
    for (const ws_embedded_file *file = sources->table; file->name; file++) {
        struct stat status = {0};
        ws_text path = {0};
        ws_text_print(&path, "%s/%s", sources->folder, file->name);
        if (!path.failed)
            stat(path.chars, &status);
        ws_text_free(&path);
        fingerprint += (uint64_t)status.st_mtim.tv_sec * 1000000000 +
                       (uint64_t)status.st_mtim.tv_nsec + (uint64_t)status.st_size;
        fingerprint = ws_random_next(&fingerprint);
    }
    const bool changed = reloader->looked_at > 0 && fingerprint != reloader->fingerprint;
    *reloader = (ws_reloader){fingerprint, ws_now()};
    return changed;
}

void ws_session_reload(ws_session *session) {
    ws_error notice = {WS_OK, "Reloaded"};
    const bool ok = ws_canvas_build_programs(&session->canvas, &notice) &&
                    ws_session_select(session, session->selection, true, &notice);
    ws_session_notify(session, &notice, ok ? 1.5 : INFINITY);
    if (!ok)
        ws_complain(notice.message);
}
