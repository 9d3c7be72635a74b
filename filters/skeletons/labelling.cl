/*
 * Union-find over runs, without locks. A run's parent is never above it, so each component's root
 * is its first run. Only roots change by atomics; shortening another's path is harmless.
 */
INLINE uint find_root(volatile global uint *parent, uint run)
{
    for (uint above = parent[run]; above != run;) {
        uint higher = parent[above];
        if (higher != above)
            parent[run] = higher;
        run = above;
        above = higher;
    }
    return run;
}

static void join(volatile global uint *parent, uint a, uint b)
{
    for (;;) {
        a = find_root(parent, a);
        b = find_root(parent, b);
        uint low = LESSER(a, b), high = GREATER(a, b);
        if (a == b || atomic_cmpxchg(parent + high, high, low) == high)
            return;
    }
}

/* `labels` has that of each run. It and `breaks` are only for SPLITS_LABELS. */
typedef struct {
    global const uint *words, *breaks, *first_run, *labels;
} runs;

INLINE void join_if_alike(runs r, volatile global uint *parent, uint a, uint b)
{
    if (r.labels[a] == r.labels[b])
        join(parent, a, b);
}

/* Joins the runs of one word to those of the word beside it in an earlier row. */
INLINE void join_words(runs r, volatile global uint *parent, int word, int other, bool starts_row,
                       bool diagonally)
{
    global const uint *words = r.words;
    uint mine = words[word], theirs = words[other];
    uint mine_before = set_before(words, word, starts_row);
    uint theirs_before = set_before(words, other, starts_row);
    uint my_starts = mine & (~mine_before | breaks_in(r.breaks, word));
    uint their_starts = theirs & (~theirs_before | breaks_in(r.breaks, other));
    /* Two runs first meet where one of them starts. */
    uint meetings = (my_starts & theirs) | (their_starts & mine);
    if (diagonally)
        meetings |= (my_starts & theirs_before) | (their_starts & mine_before);
    for (; meetings; meetings &= meetings - 1) {
        uint bit = lowest_bit(meetings);
        uint a = run_at(r.first_run[word], my_starts, bit);
        uint b = run_at(r.first_run[other], their_starts, bit);
        if (!SPLITS_LABELS) {
            join(parent, a, b);
            continue;
        }
        /* Where one run follows another without a gap, the run beside them meets both. */
        join_if_alike(r, parent, a, b);
        if (diagonally && my_starts & their_starts & theirs_before & bit)
            join_if_alike(r, parent, a, b - 1);
        if (diagonally && my_starts & their_starts & mine_before & bit)
            join_if_alike(r, parent, a - 1, b);
    }
}

/* Words of one row: a CPU takes all of them at once, and a GPU's work-item one. */
typedef struct {
    int first, end, row_start;
    int y, z;
} segment;

INLINE segment segment_at(int index, int4 layout)
{
    int row = GPU ? index / layout.w : index, z = row / layout.y, row_start = row * layout.w;
    segment s = { GPU ? index : row_start, GPU ? index + 1 : row_start + layout.w, row_start,
                  row - z * layout.y, z };
    return s;
}

#define FOR_EACH_WORD(word, s)                                                                     \
    _Pragma("nounroll") for (int word = (s).first; word < (s).end; word++)

INLINE void join_to_earlier_rows(runs r, volatile global uint *parent, segment s, int4 layout,
                                 int4 joins)
{
    for (int i = 0; i < 4; i++) {
        int dy = i == 0 ? -1 : i == 1 ? 0 : i == 2 ? -1 : 1, dz = i == 0 ? 0 : -1;
        int steps = (dy != 0) + (dz != 0);
        if (steps <= joins.w && (!dy || joins.y) && (!dz || joins.z) && s.y + dy >= 0 &&
            s.y + dy < layout.y && s.z + dz >= 0) {
            FOR_EACH_WORD(word, s)
                join_words(r, parent, word, word + (dz * layout.y + dy) * layout.w,
                           word == s.row_start, steps < joins.w);
        }
    }
}

INLINE uint touches_border(int word, segment s, int4 layout, int4 joins)
{
    int column = word - s.row_start;
    if ((joins.y && (s.y == 0 || s.y == layout.y - 1)) ||
        (joins.z && (s.z == 0 || s.z == layout.z - 1)))
        return ~0u;
    return !joins.x
               ? 0
               : (column == 0 ? 1 : 0) | (column == layout.w - 1 ? 1u << (layout.x - 1) % 32 : 0);
}

/*
 * All steps are one kernel, since PoCL takes longer over each kernel than over the code in it. They
 * visit `count` runs or segments. `joins` says along which axes voxels join, and in w across how
 * many at once. MARK finds the components that hold one of the `seeds`, or without those the ones
 * that touch the border. It and COUNT_VOXELS leave out the first `skipped` words.
 */
kernel void label(int step, int count, int skipped, int4 layout, int4 joins,
                  global const uint *words, global const uint *breaks, global uint *first_run,
                  global const uint *run_labels, global uint *parent, global const uint *seeds,
                  global uint *result)
{
    uint counted_component = 0;
    ulong counted = 0;
    FOR_EACH_SPAN(at, count) {
        int i = at;
        if (step == START_SETS) {
            parent[i] = i;
        } else if (step == FIND_ROOTS) {
            uint root = parent[i];
            while (parent[root] != root)
                root = parent[root];
            parent[i] = root;
            result[i] = root == (uint)i;
        } else if (step == NUMBER_ROOTS) {
            parent[i] = result[parent[i]];
        } else if (GPU && !words[i] && !(step == JOIN_RUNS && i && words[i - 1] >> 31)) {
            if (step == COUNT_RUNS)
                first_run[i] = 0;
        } else {
            segment s = segment_at(i, layout);
            if (step == COUNT_RUNS) {
                FOR_EACH_WORD(word, s)
                    first_run[word] =
                        popcount(run_starts(words, breaks, word, word == s.row_start));
            } else if (step == JOIN_RUNS) {
                runs r = { words, breaks, first_run, run_labels };
                join_to_earlier_rows(r, parent, s, layout, joins);
            } else if (s.first >= skipped) {
                FOR_EACH_WORD(word, s) {
                    uint bits = words[word];
                    if (step == MARK)
                        bits &= seeds ? seeds[word] : touches_border(word, s, layout, joins);
                    for (; bits; bits ^= lowest_stretch(bits, breaks_in(breaks, word))) {
                        uint starts = run_starts(words, breaks, word, word == s.row_start);
                        uint component = parent[run_at(first_run[word], starts, lowest_bit(bits))];
                        if (step == MARK) {
                            if (!result[component])
                                result[component] = 1;
                            continue;
                        }
                        /* Most voxels are of one component, whose counter all would fight over. */
                        if (component != counted_component) {
                            add_wide((global ulong *)result + counted_component, counted);
                            counted_component = component;
                            counted = 0;
                        }
                        counted += popcount(lowest_stretch(bits, breaks_in(breaks, word)));
                    }
                }
            }
        }
    }
    if (counted)
        add_wide((global ulong *)result + counted_component, counted);
}
