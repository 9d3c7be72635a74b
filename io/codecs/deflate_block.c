#include "io/codecs/deflate_block.h"

#include <stdlib.h>
#include <string.h>

enum { END_OF_BLOCK = 256, FIRST_LENGTH = 257, LITERAL_SYMBOLS = 286, DISTANCE_SYMBOLS = 30 };

/* One below the format's limit, so that four codes fit the writer at once. */
enum { LONGEST_CODE = 14 };

/* Room for a block's header, the empty block that may follow it, and the writer's wide stores. */
enum { OVERHEAD_BYTES = 256 };

struct code {
    int symbols;
    uint32_t uses[LITERAL_SYMBOLS];
    uint16_t bits[LITERAL_SYMBOLS];
    uint8_t length[LITERAL_SYMBOLS];
};

/* A length or distance: a symbol for its range, and its place in that range. */
struct ranged {
    unsigned symbol, extra_count, extra;
};

/* Ranges double in width after every 2 to the power of `precision` symbols. */
static inline struct ranged find_range(unsigned value, unsigned precision)
{
    unsigned extra_count = 31 - (unsigned)__builtin_clz(value | 1U << precision) - precision;
    return (struct ranged){ (extra_count << precision) + (value >> extra_count), extra_count,
                            value & ((1U << extra_count) - 1) };
}

static inline struct ranged length_range(unsigned length)
{
    if (length == VF_LONGEST_REPEAT)
        return (struct ranged){ LITERAL_SYMBOLS - 1, 0, 0 };
    struct ranged range = find_range(length - VF_SHORTEST_REPEAT, 2);
    range.symbol += FIRST_LENGTH;
    return range;
}

static inline struct ranged distance_range(unsigned distance)
{
    return find_range(distance - 1, 1);
}

static inline void add_bits(vf_bit_writer *writer, uint64_t bits, unsigned count)
{
    writer->bits |= bits << writer->count;
    writer->count += count;
}

static inline void store_bytes(vf_bit_writer *writer)
{
    memcpy(writer->next, &writer->bits, sizeof writer->bits);
    writer->next += writer->count / 8;
    writer->bits >>= writer->count & ~7U;
    writer->count %= 8;
}

static void put_bits(vf_bit_writer *writer, uint64_t bits, unsigned count)
{
    add_bits(writer, bits, count);
    store_bytes(writer);
}

/* Codes are sent from their top bit, and everything else from its lowest. */
static unsigned reverse_bits(unsigned bits, unsigned count)
{
    unsigned reversed = 0;
    for (unsigned i = 0; i < count; i++)
        reversed = reversed << 1 | (bits >> i & 1);
    return reversed;
}

struct node {
    uint32_t weight;
    int symbol, parent;
};

static int compare_nodes(const void *first, const void *second)
{
    const struct node *a = first, *b = second;
    return a->weight == b->weight ? a->symbol - b->symbol : (a->weight > b->weight) * 2 - 1;
}

/* Huffman's tree, with no symbol lighter than `least`. Returns whether it is shallow enough. */
static bool find_lengths(struct code *code, uint32_t least)
{
    struct node nodes[2 * LITERAL_SYMBOLS];
    int leaves = 0;
    /* Decoders want a complete code, which takes two symbols. */
    for (int symbol = 0; symbol < code->symbols; symbol++)
        if (code->uses[symbol] || symbol < 2)
            nodes[leaves++] =
                (struct node){ code->uses[symbol] > least ? code->uses[symbol] : least, symbol, 0 };
    qsort(nodes, (size_t)leaves, sizeof *nodes, compare_nodes);

    /* Joined nodes are made in order of weight too, so the lightest heads one of two queues. */
    int root = 2 * leaves - 2;
    for (int made = leaves, leaf = 0, joined = leaves; made <= root; made++) {
        nodes[made].weight = 0;
        for (int child = 0; child < 2; child++) {
            bool take_leaf =
                leaf < leaves && (joined == made || nodes[leaf].weight <= nodes[joined].weight);
            struct node *lightest = &nodes[take_leaf ? leaf++ : joined++];
            lightest->parent = made;
            nodes[made].weight += lightest->weight;
        }
    }
    uint8_t depth[2 * LITERAL_SYMBOLS] = { 0 };
    for (int node = root - 1; node >= 0; node--) {
        depth[node] = depth[nodes[node].parent] + 1;
        if (depth[node] > LONGEST_CODE)
            return false;
        if (node < leaves)
            code->length[nodes[node].symbol] = depth[node];
    }
    return true;
}

/* Returns the bits that all uses take. */
static size_t make_code(struct code *code)
{
    for (uint32_t least = 1; !find_lengths(code, least);)
        least *= 4;
    size_t total = 0;
    for (unsigned length = 1, next = 0; length <= LONGEST_CODE; length++, next *= 2) {
        for (int symbol = 0; symbol < code->symbols; symbol++) {
            if (code->length[symbol] == length) {
                code->bits[symbol] = (uint16_t)reverse_bits(next++, length);
                total += (size_t)code->uses[symbol] * length;
            }
        }
    }
    return total;
}

/* Returns the extra bits. */
static size_t count_uses(const uint8_t *plain, const vf_phrase *phrases, size_t count,
                         struct code *literals, struct code *distances)
{
    /* A table for each byte of a word keeps equal bytes from waiting for each other. */
    uint32_t bytes[4][256] = { 0 };
    size_t extra_bits = 0;
    for (const vf_phrase *phrase = phrases; phrase < phrases + count; phrase++) {
        for (uint32_t word = 0; word < phrase->literal_words; word++, plain += 4) {
            bytes[0][plain[0]]++;
            bytes[1][plain[1]]++;
            bytes[2][plain[2]]++;
            bytes[3][plain[3]]++;
        }
        if (phrase->length == 0)
            continue;
        struct ranged length = length_range(phrase->length);
        struct ranged distance = distance_range(phrase->distance);
        literals->uses[length.symbol]++;
        distances->uses[distance.symbol]++;
        extra_bits += length.extra_count + distance.extra_count;
        plain += phrase->length;
    }
    for (int byte = 0; byte < 256; byte++)
        literals->uses[byte] = bytes[0][byte] + bytes[1][byte] + bytes[2][byte] + bytes[3][byte];
    literals->uses[END_OF_BLOCK] = 1;
    return extra_bits;
}

/* Code lengths go as four plain bits each: our blocks are too long for packing them to pay. */
static void put_header(vf_bit_writer *writer, const struct code *literals,
                       const struct code *distances)
{
    enum { NOT_LAST_AND_DYNAMIC = 4, LENGTH_SYMBOLS = 19, RUN_SYMBOLS = 3 };
    put_bits(writer, NOT_LAST_AND_DYNAMIC, 3);
    put_bits(writer, LITERAL_SYMBOLS - FIRST_LENGTH, 5);
    put_bits(writer, DISTANCE_SYMBOLS - 1, 5);
    put_bits(writer, LENGTH_SYMBOLS - 4, 4);
    for (int i = 0; i < LENGTH_SYMBOLS; i++)
        put_bits(writer, i < RUN_SYMBOLS ? 0 : 4, 3);
    for (int symbol = 0; symbol < LITERAL_SYMBOLS; symbol++)
        put_bits(writer, reverse_bits(literals->length[symbol], 4), 4);
    for (int symbol = 0; symbol < DISTANCE_SYMBOLS; symbol++)
        put_bits(writer, reverse_bits(distances->length[symbol], 4), 4);
}

static inline void add_symbol(vf_bit_writer *writer, const struct code *code, unsigned symbol)
{
    add_bits(writer, code->bits[symbol], code->length[symbol]);
}

static inline void add_ranged(vf_bit_writer *writer, const struct code *code, struct ranged range)
{
    add_symbol(writer, code, range.symbol);
    add_bits(writer, range.extra, range.extra_count);
}

bool vf_deflate_block(vf_bit_writer *writer, const uint8_t *plain, const vf_phrase *phrases,
                      size_t count)
{
    struct code literals = { LITERAL_SYMBOLS }, distances = { DISTANCE_SYMBOLS };
    size_t bits = count_uses(plain, phrases, count, &literals, &distances);
    bits += make_code(&literals) + make_code(&distances);
    if (bits / 8 + OVERHEAD_BYTES > (size_t)(writer->end - writer->next))
        return false;
    put_header(writer, &literals, &distances);

    /* A copy can stay in registers, which the stores could otherwise alias. */
    vf_bit_writer own = *writer;
    for (const vf_phrase *phrase = phrases; phrase < phrases + count; phrase++) {
        for (uint32_t left = phrase->literal_words; left > 0; left--, plain += 4) {
            add_symbol(&own, &literals, plain[0]);
            add_symbol(&own, &literals, plain[1]);
            add_symbol(&own, &literals, plain[2]);
            add_symbol(&own, &literals, plain[3]);
            store_bytes(&own);
        }
        if (phrase->length == 0)
            continue;
        add_ranged(&own, &literals, length_range(phrase->length));
        add_ranged(&own, &distances, distance_range(phrase->distance));
        plain += phrase->length;
        store_bytes(&own);
    }
    *writer = own;
    put_bits(writer, literals.bits[END_OF_BLOCK], literals.length[END_OF_BLOCK]);
    return true;
}

void vf_deflate_align(vf_bit_writer *writer)
{
    /* A stored block: its type, padding to a byte, then a length of 0 and its complement. */
    put_bits(writer, 0, 3);
    put_bits(writer, 0, (8 - writer->count) % 8);
    put_bits(writer, 0xffff0000, 32);
}
