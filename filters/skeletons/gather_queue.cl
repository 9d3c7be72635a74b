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
    fetch(&q->work, q->length, q->in, q->size, q->points);
    PLAIN_LOOP
    for (int v = 0; v < q->length; v++) {
        VEC(OUT) values = sample(&q->work, v, q->size, &q->points[v]);
        STORE_PART(OUT, q->to[v], WHERE(OUT, q->points[v].inside, values, q->outside), q->count[v]);
#if MENDS_GAPS
        if (ANY(IS_GAP(values)))
            mend_gaps(q->to[v], q->count[v], q->original, q->size, &q->points[v]);
#endif
    }
    q->length = 0;
}

/* Has up to `count` values stored at `to`. Lanes that are not `sound` lie outside. */
INLINE void enqueue(queue *q, int4 size, int4 bounds, global OUT *to, int count, VEC(long) x,
                    VEC(long) y, VEC(long) z, MASK(int) sound)
{
    points p = { place_of(x), place_of(y), place_of(z) };
    p.inside =
        sound & is_within(p.x, bounds.x) & is_within(p.y, bounds.y) & is_within(p.z, bounds.z);
    if (!ANY(p.inside)) {
        STORE_PART(OUT, to, q->outside, count);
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
