/*
 * Values become unsigned keys of the same order. The middle key is then found a bit at a time, by
 * counting those below a trial, which needs no branch and moves no data.
 */
#define KEY UNSIGNED(IN)
#define TOP_BIT ((KEY)((KEY)1 << (8 * sizeof(KEY) - 1)))
#define SIGN_BIT (LEAST(IN) < 0 ? TOP_BIT : (KEY)0)

/* Any NaN becomes the greatest key. */
INLINE VEC(KEY) key_of(VEC(IN) value)
{
    VEC(KEY) bits = REINTERPRET(KEY, value);
#if IS_FLOAT(IN)
    bits = bits >= TOP_BIT ? ~bits : bits | TOP_BIT;
    return value != value ? SPLAT(KEY, GREATEST(KEY)) : bits;
#else
    return bits ^ SPLAT(KEY, SIGN_BIT);
#endif
}

INLINE VEC(float) value_of(VEC(KEY) key)
{
#if IS_FLOAT(IN)
    VEC(KEY) bits = key >= TOP_BIT ? key ^ TOP_BIT : ~key;
#else
    VEC(KEY) bits = key ^ SPLAT(KEY, SIGN_BIT);
#endif
    return CONVERT(float, REINTERPRET(IN, bits));
}

/* The keys of BLOCK voxels lie together, frame after frame, so that they stay in the cache. */
INLINE long first_key(long at, int frames)
{
    return at / BLOCK * BLOCK * frames + at % BLOCK;
}

#define KEYS_AT(own, frame) (*(global const VEC(KEY) *)((own) + (long)(frame)*BLOCK))

kernel void file_keys(global const IN *restrict in, global KEY *restrict keys, long start,
                      long count, int frame, int frames)
{
    FOR_EACH_SPAN(at, count) {
        *(global VEC(KEY) *)(keys + first_key(at, frames) + (long)frame * BLOCK) =
            key_of(LOAD_SPAN(IN, in + start, at, count));
    }
}

kernel void pick_middle(global const KEY *restrict keys, global float *restrict out, long start,
                        long count, int frames)
{
    FOR_EACH_SPAN(at, count) {
        global const KEY *own = keys + first_key(at, frames);
        VEC(KEY) lower = (VEC(KEY))(0);
        _Pragma("nounroll") for (KEY bit = TOP_BIT; bit; bit >>= 1)
        {
            VEC(KEY) trial = lower | SPLAT(KEY, bit);
            VEC(int) below = 0;
            for (int frame = 0; frame < frames; frame++)
                below -= CONVERT(int, KEYS_AT(own, frame) < trial);
            lower = WHERE(KEY, below <= (frames - 1) / 2, trial, lower);
        }

        /* An even count has a second middle: the next key, unless the first one repeats. */
        VEC(KEY) next = SPLAT(KEY, GREATEST(KEY)), greatest = lower;
        VEC(int) reached = 0;
        for (int frame = 0; frame < frames; frame++) {
            VEC(KEY) key = KEYS_AT(own, frame);
            reached -= CONVERT(int, key <= lower);
            next = key > lower ? LESSER(next, key) : next;
            greatest = GREATER(greatest, key);
        }
        VEC(float) low = value_of(lower), most = value_of(greatest);
        VEC(float) middle = reached > frames / 2 ? low : 0.5f * low + 0.5f * value_of(next);
        STORE_SPAN(float, out + start, at, count, most != most ? most : middle);
    }
}
