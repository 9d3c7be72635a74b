#define TALLY_PARAMETERS global ulong *restrict tally_copies, long tally_length, int tally_count
#define OWN_TALLY (tally_copies + (long)(get_group_id(0) % tally_count) * tally_length)

INLINE void tally_add(global ulong *entry, ulong amount)
{
#if GPU
    add_wide(entry, amount);
#else
    *entry += amount;
#endif
}

/* Entries only rise, so a stale look can cost an atomic operation but never lose one. */
INLINE void tally_raise(global ulong *entry, uint value)
{
#if GPU
    if (*(volatile global uint *)entry < value)
        atomic_max((volatile global uint *)entry, value);
#else
    *entry = GREATER(*entry, (ulong)value);
#endif
}
