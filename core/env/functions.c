#include "engine/engine.h"

const tl_Functions *tl_functions(void) {
    static const tl_Functions functions = {
        TL_ABI_VERSION, TL_ENGINE_FEATURES, TL_ENGINE_NAME, tl_env_open,  tl_env_close,
        tl_call,        tl_call_member,     tl_call_values, tl_table_get, tl_table_set,
    };
    return &functions;
}
