# Lets the preset `webgl` choose sources and definitions as for Emscripten, on a machine without it.
set(EMSCRIPTEN ON)
set(UNIX ON)
