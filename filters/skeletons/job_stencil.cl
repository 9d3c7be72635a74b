/* Joins the `stencil` function of vf_job_stencil to the neighbourhood skeleton. */
INLINE VEC(float) stencil(window w, global const float *numbers);

INLINE VEC(float) stage(VEC(IN) values)
{
    return CONVERT(float, values);
}

INLINE void visit(window w, VEC(OUT) results[ROWS], global const void *params)
{
    VEC(float) result = stencil(w, (global const float *)params);
    results[0] = ROUND_TO(OUT, float, result);
}
