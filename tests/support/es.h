// A context of OpenGL ES 3.1, in place of a test's usual one.
#ifndef WS_TESTS_ES_H
#define WS_TESTS_ES_H

// Setups for a group, to go with close_machine. The second context reports the least limits that
// the standard allows, and fails the test where they are passed.
int open_es_machine(void **state);
int open_least_es_machine(void **state);

#endif
