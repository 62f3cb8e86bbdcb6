// A context of OpenGL ES 3.1, in place of a test's usual one.
#ifndef WS_TESTS_ES_H
#define WS_TESTS_ES_H

#include <stdio.h>

// Setups for a group, to go with close_machine. The second context reports the least limits that
// the standard allows, and fails the test where they are passed.
int open_es_machine(void **state);
int open_least_es_machine(void **state);

// Runs a group with one of those setups, and gives the number of failures. scripts/drivers.sh sets
// WARPSCOPE_TEST_WITHOUT_ES for a driver that has no OpenGL ES, and the group is then left out.
#define RUN_ON_ES(tests, setup)                                                                    \
    (getenv("WARPSCOPE_TEST_WITHOUT_ES") ? puts("This driver has no OpenGL ES.") < 0               \
                                         : cmocka_run_group_tests(tests, setup, close_machine))

#endif
