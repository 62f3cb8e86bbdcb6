// Judges a user's source by its trace, before it has ever run as it was written.
#ifndef WS_SCOPE_EXAMINE_H
#define WS_SCOPE_EXAMINE_H

#include "scope/tracer.h"

// A submission gets the first that applies.
typedef enum ws_grade {
    WS_GRADE_MISSING,
    WS_GRADE_COMPILE_ERROR,
    WS_GRADE_OUT_OF_BOUNDS,
    WS_GRADE_BARRIER,
    WS_GRADE_RACE,
    WS_GRADE_TIMEOUT,
    WS_GRADE_CRASH,
    WS_GRADE_WRONG,
    WS_GRADE_OVER_BUDGET,
    WS_GRADE_UNCHECKED,
    WS_GRADE_CORRECT
} ws_grade;

extern const char *const ws_grade_names[];

// Plain data, so that it can come from another process.
typedef struct ws_examination {
    ws_grade grade;
    uint32_t line;      // in its file, or 0
    ws_label message;   // empty if it is correct
    ws_size size;       // that was traced
    bool driver_failed; // at tracing it, and that is why it is unchecked
} ws_examination;

// Whether the trace has a finding, and whether that makes it unsafe to run the kernel itself.
static inline bool ws_examination_objects(const ws_examination *found) {
    return found->grade <= WS_GRADE_WRONG;
}

static inline bool ws_examination_forbids(const ws_examination *found) {
    return ws_examination_objects(found) && found->grade != WS_GRADE_RACE &&
           found->grade != WS_GRADE_WRONG;
}

// The message, with the traced size if that is not `known`.
ws_label ws_examination_text(const ws_examination *found, ws_size known);
// The same for one that is over its budget or unchecked, which it says first.
ws_label ws_examination_note(const ws_examination *found, ws_size known);

// Traces at a small size. At that of the method's budget, it holds the trace against that too, and
// `wants_budget` has it trace there as well. False means that the method could not be planned or
// compiled.
bool ws_examine(ws_tracer *tracer, ws_problem *problem, const ws_method *method, bool wants_budget,
                ws_examination *found, ws_error *error);

#endif
