/*
 * A radix heap. An entry waits in the bucket for the highest byte in which its level differs from
 * the one at hand, so buckets are in order and only the first ever needs splitting.
 */
#include "filters/segmentation/flood_queue.h"

enum { BUCKETS = 8 * 256, CHUNK_ENTRIES = 127, CHUNKS_PER_SLAB = 2048 };

struct chunk {
    struct chunk *next;
    int count;
    vf_flood_entry entries[CHUNK_ENTRIES];
};

struct bucket {
    struct chunk *first, *last;
    uint64_t least, greatest;
};

struct vf_flood_queue {
    vf_job *job;
    uint64_t level;
    struct chunk *spare, *lent, *slab;
    int left_in_slab;
    uint64_t filled[BUCKETS / 64];
    struct bucket buckets[BUCKETS];
};

vf_status vf_flood_queue_new(vf_job *job, vf_flood_queue **out)
{
    VF_TRY(vf_job_write(job, vf_job_zeros(job, sizeof **out), (void **)out));
    (*out)->job = job;
    return VF_OK;
}

static void recycle(vf_flood_queue *queue, struct chunk *chunk)
{
    chunk->next = queue->spare;
    queue->spare = chunk;
}

static vf_status add_chunk(vf_flood_queue *queue, int index)
{
    if (!queue->spare) {
        if (!queue->left_in_slab) {
            vf_buffer *slab = vf_job_scratch(queue->job, CHUNKS_PER_SLAB * sizeof(struct chunk));
            VF_TRY(vf_job_write(queue->job, slab, (void **)&queue->slab));
            queue->left_in_slab = CHUNKS_PER_SLAB;
        }
        recycle(queue, &queue->slab[--queue->left_in_slab]);
    }
    struct chunk *chunk = queue->spare;
    queue->spare = chunk->next;
    chunk->next = NULL;
    chunk->count = 0;

    struct bucket *bucket = &queue->buckets[index];
    if (bucket->first)
        bucket->last = bucket->last->next = chunk;
    else
        *bucket = (struct bucket){ chunk, chunk, .least = UINT64_MAX };
    queue->filled[index / 64] |= UINT64_C(1) << index % 64;
    return VF_OK;
}

vf_status vf_flood_push(vf_flood_queue *queue, vf_flood_entry entry)
{
    entry.level = MAX(entry.level, queue->level);
    int byte = (63 - __builtin_clzll((entry.level ^ queue->level) | 1)) / 8;
    int index = byte * 256 + (int)(entry.level >> 8 * byte & 255);
    struct bucket *bucket = &queue->buckets[index];
    if (!bucket->first || bucket->last->count == CHUNK_ENTRIES)
        VF_TRY(add_chunk(queue, index));
    bucket->last->entries[bucket->last->count++] = entry;
    bucket->least = MIN(bucket->least, entry.level);
    bucket->greatest = MAX(bucket->greatest, entry.level);
    return VF_OK;
}

static int first_filled(const vf_flood_queue *queue)
{
    for (int word = 0; word < BUCKETS / 64; word++) {
        if (queue->filled[word])
            return word * 64 + __builtin_ctzll(queue->filled[word]);
    }
    return -1;
}

static void mark_empty(vf_flood_queue *queue, int index)
{
    queue->buckets[index].first = NULL;
    queue->filled[index / 64] &= ~(UINT64_C(1) << index % 64);
}

/* Hands a bucket's entries down to those of lower bytes, which are all empty. */
static vf_status split(vf_flood_queue *queue, int index)
{
    struct bucket bucket = queue->buckets[index];
    mark_empty(queue, index);
    if (bucket.least == bucket.greatest) {
        int exact = (int)(bucket.least & 255);
        queue->buckets[exact] = bucket;
        queue->filled[exact / 64] |= UINT64_C(1) << exact % 64;
        return VF_OK;
    }
    for (struct chunk *chunk = bucket.first, *next = NULL; chunk; chunk = next) {
        for (int i = 0; i < chunk->count; i++)
            VF_TRY(vf_flood_push(queue, chunk->entries[i]));
        next = chunk->next;
        recycle(queue, chunk);
    }
    return VF_OK;
}

vf_status vf_flood_take(vf_flood_queue *queue, const vf_flood_entry **entries, int *count)
{
    if (queue->lent)
        recycle(queue, g_steal_pointer(&queue->lent));
    *count = 0;
    int index = first_filled(queue);
    if (index < 0)
        return VF_OK;
    queue->level = queue->buckets[index].least;
    if (index >= 256)
        VF_TRY(split(queue, index));

    index = (int)(queue->level & 255);
    queue->lent = queue->buckets[index].first;
    queue->buckets[index].first = queue->lent->next;
    if (!queue->lent->next)
        mark_empty(queue, index);
    *entries = queue->lent->entries;
    *count = queue->lent->count;
    return VF_OK;
}
