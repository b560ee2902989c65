// Boxes of every sort. After its tl_Box a plain struct has its bytes, an enum or a primitive from
// tidelock.box has one slot, a struct with references has its birth, and an object has nothing.
#ifndef TL_BOX_H
#define TL_BOX_H

#include <string.h>

#include "binding/metatable.h"
#include "dialects/records.h"
#include "types/type.h"

TL_INLINE void *tl_box_bytes(tl_Box *box) {
    return box + 1;
}

TL_INLINE tl_Slot *tl_box_slot(tl_Box *box) {
    return (tl_Slot *)(box + 1);
}

TL_INLINE tl_Birth *tl_box_birth(const tl_Type *type, tl_Box *box) {
    return type->kind == TL_BOXED ? tl_box_bytes(box) : &box->handle;
}

TL_INLINE tl_Type *tl_box_type(lua_State *L, const tl_Box *box) {
    return tl_env_of(L)->types[box->type];
}

// Whether it stood for an object that has been let go of.
static inline bool tl_box_is_detached(const tl_Type *type, const tl_Box *box) {
    return box->handle == 0 && (type->kind == TL_BOXED || tl_kind_is_nullable(type->kind));
}

// Whether the running assignment would change a copy of a struct that nothing will see again.
TL_INLINE bool tl_box_is_temporary(lua_State *L, const tl_Type *type, tl_Box *box) {
    tl_Birth *birth = tl_box_birth(type, box);
    return TL_UNLIKELY(*birth < 0) && tl_engine_assigns_to_temporary(L, birth);
}

// Unanchored, as a tl_Made is.
TL_INLINE tl_Box *tl_box_create(lua_State *L, tl_Type *type, size_t size) {
    if (TL_UNLIKELY(!type->metatable)) {
        tl_metatable_create(L, type);
    }
    tl_Box *box = tl_box_new(L, type->metatable, size);
    *box = (tl_Box){type->id, 0};
    return box;
}

// Four bytes at a time is how fields were written, so that the stores can be forwarded.
TL_INLINE void tl_copy_words(void *target, const void *source, size_t count) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, (const char *)source + 4 * i, 4);
        __asm__("" : "+r"(word)); // Keeps the compiler from merging them again.
        memcpy((char *)target + 4 * i, &word, 4);
    }
}

// Vectors and colours are a few words, for which a call to memcpy costs more than the copy.
TL_INLINE void tl_struct_copy(void *target, const void *source, size_t size) {
    if (size == 12) {
        tl_copy_words(target, source, 3);
    } else if (size == 16) {
        tl_copy_words(target, source, 4);
    } else if (size == 8) {
        tl_copy_words(target, source, 2);
    } else {
        memcpy(target, source, size);
    }
}

// Returns the slot after it.
TL_INLINE tl_Slot *tl_struct_copy_to_frame(tl_Slot *slots, const void *source, size_t size) {
    tl_struct_copy(slots, source, size);
    return size == 12 || size == 16 ? slots + 2 : slots + (size + sizeof *slots - 1) / sizeof *slots;
}

TL_INLINE tl_Made tl_struct_make(lua_State *L, tl_Type *type, const void *bytes) {
    if (TL_UNLIKELY(!type->metatable) && type->record) {
        return tl_record_make(L, type->record, bytes);
    }
    tl_Box *box = tl_box_create(L, type, (size_t)type->size);
    box->handle = tl_birth_now(L);
    tl_struct_copy(tl_box_bytes(box), bytes, (size_t)type->size);
    return tl_make_from_box(box);
}

static inline tl_Made tl_struct_make_default(lua_State *L, tl_Type *type) {
    tl_Box *box = tl_box_create(L, type, (size_t)type->size);
    memset(tl_box_bytes(box), 0, (size_t)type->size);
    return tl_make_from_box(box);
}

TL_INLINE tl_Made tl_scalar_make(lua_State *L, tl_Type *type, tl_Slot value) {
    tl_Box *box = tl_box_create(L, type, sizeof value);
    *tl_box_slot(box) = value;
    return tl_make_from_box(box);
}

#endif
