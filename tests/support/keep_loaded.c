// Preloaded under sanitizers. A driver that was unloaded has no name for leaks.supp to match.
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
