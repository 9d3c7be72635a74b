kernel void argmax(global const T *restrict in, global OUT *restrict out, long count,
                   int components, REAL threshold, int last_wins)
{
    FOR_EACH_SPAN(at, count) {
        global const T *scores = in + at * components;
        REAL top = -INFINITY;
        int best = 0;
        for (int i = 0; i < components; i++) {
            REAL score = (REAL)scores[i];
            bool wins = (score > top) | (last_wins & (score == top));
            best = wins ? i : best;
            top = wins ? score : top;
        }
        out[at] = (OUT)(top > threshold ? best + (components == 1) : 0);
    }
}
