#include "io/formats/transform/hdf5_string.h"

#include <glib.h>
#include <string.h>

/* libhdf5 lets a heap grow to half of this, unless one object needs more. */
enum { MOST_HEAP_BYTES = 1 << 17, OBJECT_ALIGNMENT = 8 };

/* As in a file with addresses and sizes of 8 bytes, which are libhdf5's default. */
struct __attribute__((packed)) reference {
    uint32_t length;
    uint64_t heap;
    uint32_t index;
};

struct heap_header {
    char signature[8];
    uint64_t size; /* with this header */
};

struct object_header {
    uint16_t index; /* 0 for the free space at the end */
    char unused[6];
    uint64_t size;
};

char *vf_hdf5_string_at(const vf_input_file *file, uint64_t offset)
{
    struct reference reference;
    struct heap_header heap;
    if (offset > file->size ||
        vf_input_file_read(file, offset, &reference, sizeof reference, NULL) != VF_OK ||
        reference.heap > file->size ||
        vf_input_file_read(file, reference.heap, &heap, sizeof heap, NULL) != VF_OK ||
        memcmp(heap.signature, "GCOL", strlen("GCOL")) != 0 || heap.size > MOST_HEAP_BYTES)
        return NULL;
    g_autofree char *bytes = g_malloc(heap.size + 1);
    if (vf_input_file_read(file, reference.heap, bytes, heap.size, NULL) != VF_OK)
        return NULL;
    struct object_header object;
    for (uint64_t at = sizeof heap; at + sizeof object <= heap.size;) {
        memcpy(&object, bytes + at, sizeof object);
        at += sizeof object;
        if (object.index == 0 || object.size > heap.size - at)
            return NULL;
        if (object.index == reference.index)
            return object.size == reference.length ? g_strndup(bytes + at, object.size) : NULL;
        at += (object.size + OBJECT_ALIGNMENT - 1) / OBJECT_ALIGNMENT * OBJECT_ALIGNMENT;
    }
    return NULL;
}
