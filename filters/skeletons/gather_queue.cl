/* A CPU's worker queues the vectors that it wants interpolated, and flushes the queue at its end.
 */
typedef struct {
    global const IN *in;
    global const OUT *original;
    int4 size;
    OUT outside;
    int length;
    global OUT *to[BATCH];
    int count[BATCH];
    points points[BATCH];
    work work;
} queue;

INLINE void start_queue(queue *q, global const IN *in, global const OUT *original, int4 size,
                        OUT outside)
{
    q->in = in;
    q->original = original;
    q->size = size;
    q->outside = outside;
    q->length = 0;
}

OUT_OF_LINE void flush(queue *restrict q)
{
    FOR_EACH_BUNDLE(first) {
        fetch(&q->work, q->length, q->in + first, q->size, q->points);
        PLAIN_LOOP
        for (int v = 0; v < q->length; v++) {
            VEC(OUT) values[BUNDLE], witness = 0; /* of a value that is not finite */
            EACH_OF_BUNDLE
            for (int c = 0; c < BUNDLE; c++) {
                VEC(OUT) sampled = sample(&q->work, v, c, q->size, &q->points[v]);
                values[c] = WHERE(OUT, q->points[v].inside, sampled, q->outside);
                if (MENDS_GAPS)
                    witness += sampled;
            }
            store_bundle(q->to[v] + first, values, q->count[v]);
#if MENDS_GAPS
            if (ANY(IS_GAP(witness)))
                mend_gaps(q->to[v] + first, q->count[v], q->original + first, q->size,
                          &q->points[v]);
#endif
        }
    }
    q->length = 0;
}

/* Has up to `count` voxels stored at `to`. Lanes that are not `sound` lie outside. */
INLINE void enqueue(queue *q, int4 size, int4 bounds, global OUT *to, int count, VEC(long) x,
                    VEC(long) y, VEC(long) z, MASK(int) sound)
{
    points p = { place_of(x), place_of(y), place_of(z) };
    p.inside =
        sound & is_within(p.x, bounds.x) & is_within(p.y, bounds.y) & is_within(p.z, bounds.z);
    if (!ANY(p.inside)) {
        for (int c = 0; c < IN_COMPONENTS; c++)
            STORE_PART(OUT, to + c * LANES, q->outside,
                       LESSER(count, LANES) * IN_COMPONENTS - c * LANES);
        return;
    }
    int v = q->length++;
    q->to[v] = to;
    q->count[v] = count;
    q->points[v] = p;
    locate(&q->work, v, size, &p);
    PREFETCH(to);
    if (v == BATCH - 1)
        flush(q);
}
