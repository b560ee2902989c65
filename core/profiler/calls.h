// A profile's samples, as a tree of calls. It lies outside Lua's heap, so that taking a sample neither
// disturbs the collector nor raises. With no memory, a sample goes to the nearest caller that has a node.
#ifndef TL_CALLS_H
#define TL_CALLS_H

#include "engine/engine.h"

#define TL_PLACE_TEXT 128

typedef enum tl_FrameKind { TL_FRAME_FUNCTION, TL_FRAME_LINE, TL_FRAME_MEMBER } tl_FrameKind;

// What tells one frame from another. Unused bytes are zero.
typedef struct tl_FrameKey {
    int32_t kind;
    int32_t number;           // A line, or a method id.
    char text[TL_PLACE_TEXT]; // A file, or the name of what has none.
} tl_FrameKey;

typedef struct tl_Cost {
    int64_t microseconds;
    int64_t bytes;
} tl_Cost;

typedef struct tl_ProfileFrame {
    tl_FrameKey key;
    char name[48]; // As a caller knew it, if one did.
} tl_ProfileFrame;

typedef struct tl_CallNode {
    int32_t parent; // The key is these two. -1 is the root.
    int32_t frame;
    tl_Cost own;
} tl_CallNode;

// Items that start with their key, numbered as they come.
typedef struct tl_Index {
    char *items;
    int32_t *buckets;
    int32_t count;
    int32_t capacity;
} tl_Index;

typedef struct tl_Calls {
    tl_Index frames;
    tl_Index nodes;
} tl_Calls;

// The child of `parent` for that frame. `name` may be NULL.
int32_t tl_calls_descend(tl_Calls *calls, int32_t parent, tl_FrameKind kind, int32_t number, const char *text,
                         const char *name);

void tl_calls_free(tl_Calls *calls);

static inline tl_ProfileFrame *tl_calls_frame(const tl_Calls *calls, int32_t index) {
    return (tl_ProfileFrame *)calls->frames.items + index;
}

static inline tl_CallNode *tl_calls_node(const tl_Calls *calls, int32_t index) {
    return (tl_CallNode *)calls->nodes.items + index;
}

#endif
