INLINE global ulong *own_tally(global ulong *copies, long length, int count)
{
    return copies + (long)(get_group_id(0) % count) * length;
}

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
