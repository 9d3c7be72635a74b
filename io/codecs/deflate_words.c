#include "io/codecs/deflate_words.h"

#include "io/codecs/deflate_block.h"
#include "io/files/bulk.h"

#include <glib.h>
#include <string.h>

enum {
    WORD = 4,
    WINDOW_WORDS = VF_FARTHEST_REPEAT / WORD,
    HASH_BITS = 14,
    BLOCK_PHRASES = 1 << 15
};

/* A table for each of these counts of words says where those at hand were last seen. */
static const unsigned spans[] = { 1, 2, 3, 5 };
enum { TABLES = G_N_ELEMENTS(spans), LOOK_AHEAD = 8 };

/* Each time this many words in a row were new, one more is passed over without a look. */
enum { MISSES_PER_SKIP = 32 };

/* Of a long repeat only the end is noted; the rest is known from where it was copied. */
enum { MOST_WORDS_NOTED = 16 };

struct search {
    uint16_t last_seen[TABLES][1 << HASH_BITS]; /* the low bits of a word's index */
    vf_phrase phrases[BLOCK_PHRASES];
    size_t phrase_count;
    const uint8_t *block_start, *block_end;
    vf_bit_writer writer;
    bool full;
};

static inline size_t hash(const uint8_t *words, size_t span)
{
    static const uint64_t factors[] = { 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f,
                                        0xd6e8feb86659fd93 };
    uint64_t mixed = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < span; i += 2) {
        uint64_t pair = 0;
        memcpy(&pair, words + i * WORD, MIN(span - i, 2) * WORD);
        mixed += pair * factors[i / 2];
    }
    return mixed >> (64 - HASH_BITS);
}

static inline void note(struct search *search, const uint8_t *plain, size_t at)
{
#pragma GCC unroll 8
    for (size_t table = 0; table < TABLES; table++)
        search->last_seen[table][hash(plain + at * WORD, spans[table])] = (uint16_t)at;
}

typedef int32_t four_words __attribute__((vector_size(4 * WORD), aligned(1), may_alias));

/* How many of the next LOOK_AHEAD words equal those `distance` words before them. */
static inline size_t equal_words(const uint8_t *words, size_t distance)
{
    const four_words *here = (const four_words *)words;
    const four_words *before = (const four_words *)(words - distance * WORD);
    four_words flags = ((here[0] == before[0]) & (four_words){ 1, 2, 4, 8 }) |
                       ((here[1] == before[1]) & (four_words){ 16, 32, 64, 128 });
    flags |= __builtin_shufflevector(flags, flags, 2, 3, 0, 1);
    flags |= __builtin_shufflevector(flags, flags, 1, 0, 3, 2);
    return (size_t)__builtin_ctz(~(unsigned)flags[0]);
}

struct repeat {
    size_t length, distance;
};

/* The longest, and of those the nearest. Branches here would be mispredicted half the time. */
static inline struct repeat find_repeat(const struct search *search, const uint8_t *plain,
                                        size_t at, size_t hashable)
{
    const uint8_t *here = plain + at * WORD;
    size_t best = 0, reach = MIN(at, WINDOW_WORDS);
#pragma GCC unroll 8
    for (size_t table = 0; table < TABLES; table++) {
        size_t distance = (uint16_t)(at - search->last_seen[table][hash(here, spans[table])]);
        size_t usable = -(size_t)(distance - 1 < reach);
        size_t score =
            (equal_words(here, distance & usable) << 16 | (UINT16_MAX - distance)) & usable;
        best = MAX(best, score);
    }
    struct repeat repeat = { best >> 16, UINT16_MAX - (best & UINT16_MAX) };
    for (size_t more = repeat.length; more == LOOK_AHEAD && at + repeat.length < hashable;) {
        more = equal_words(here + repeat.length * WORD, repeat.distance);
        repeat.length += more;
    }
    return repeat;
}

static void end_block(struct search *search)
{
    search->full = search->full || !vf_deflate_block(&search->writer, search->block_start,
                                                     search->phrases, search->phrase_count);
    search->block_start = search->block_end;
    search->phrase_count = 0;
}

static inline void add_phrases(struct search *search, size_t literal_words, struct repeat repeat)
{
    size_t left = repeat.length * WORD;
    do {
        size_t length = MIN(left, VF_LONGEST_REPEAT);
        if (left > length && left - length < VF_SHORTEST_REPEAT)
            length -= VF_SHORTEST_REPEAT;
        if (search->phrase_count == BLOCK_PHRASES)
            end_block(search);
        search->phrases[search->phrase_count++] =
            (vf_phrase){ (uint32_t)literal_words, (uint16_t)length,
                         (uint16_t)(repeat.distance * WORD) };
        search->block_end += literal_words * WORD + length;
        literal_words = 0;
        left -= length;
    } while (left > 0);
}

size_t vf_deflate_words(const uint8_t *plain, size_t count, uint8_t *packed, size_t room)
{
    VF_AUTO(vf_bulk) memory = NULL;
    if (vf_bulk_new(sizeof(struct search), &memory, NULL) != VF_OK)
        return 0;
    struct search *search = memset(memory, 0, sizeof(struct search));
    search->block_start = search->block_end = plain;
    search->writer = (vf_bit_writer){ .next = packed, .end = packed + room };

    size_t words = count / WORD, hashable = words - MIN(words, LOOK_AHEAD), coded = 0;
    for (size_t at = 0; at < hashable;) {
        struct repeat repeat = find_repeat(search, plain, at, hashable);
        if (repeat.length == 0) {
            note(search, plain, at);
            at += 1 + (at - coded) / MISSES_PER_SKIP;
            continue;
        }
        add_phrases(search, at - coded, repeat);
        coded = at + repeat.length;
        for (at = coded - MIN(repeat.length, MOST_WORDS_NOTED); at < MIN(coded, hashable); at++)
            note(search, plain, at);
        at = coded;
    }
    add_phrases(search, words - coded, (struct repeat){ 0, 0 });
    end_block(search);
    if (search->full)
        return 0;
    vf_deflate_align(&search->writer);
    return (size_t)(search->writer.next - packed);
}
