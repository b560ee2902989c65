// The tests in scripts/, which are written for the conformance suite's harness.
#ifndef SCRIPTS_H
#define SCRIPTS_H

#include "host/host.h"

// The name of each file that has tests, and NULL past the last.
const char *scripts_name(int index);

// Loads a file, and gives how many tests it has. Negative after a failure.
int scripts_load(Host *host, const char *name);

// Runs one of them, numbered from 1.
bool scripts_run(Host *host, int test);

#endif
