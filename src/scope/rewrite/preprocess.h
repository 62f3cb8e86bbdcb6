// The C preprocessor. An access may hide in a macro, and drivers do not show what theirs made.
//
// A condition can depend on the driver's own macros, which only the driver knows. So such a
// condition is guessed, and the rewritten text has the driver test the guess: if it is wrong, that
// text fails to compile with WS_WRONG_GUESS and the guess's number, and is made again.
#ifndef WS_SCOPE_REWRITE_PREPROCESS_H
#define WS_SCOPE_REWRITE_PREPROCESS_H

#include "scope/rewrite/macros.h"

#define WS_WRONG_GUESS "ws_wrong_guess_"
enum { WS_MOST_GUESSES = 64 };

typedef struct ws_preprocessor {
    ws_pool *pool;
    uint64_t reversed_guesses; // a bit for each
    // Gives the value of a condition in which only numbers and signs are left.
    bool (*holds)(ws_pool *pool, ws_tokens condition);
} ws_preprocessor;

typedef struct ws_preprocessed {
    ws_tokens tokens;       // the last is of the kind WS_LEXEME_END
    const char *directives; // those that the driver must still see, and the tests of the guesses
} ws_preprocessed;

// The text has no #include left.
ws_preprocessed ws_preprocess(const ws_preprocessor *preprocessor, const char *text);

#endif
