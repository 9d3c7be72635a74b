/*
 * The half of an N4 iteration that works in space: it fits a B-spline to the samples' shifts, by
 * the local averages of Lee, Wolberg and Shin, and takes it off them. Unused samples are NaN.
 */

INLINE VEC(float) shift_of(VEC(float) value, global const fit_state *state,
                           global const float *shifts)
{
    VEC(float) place = place_of(value, state->least, state->bin_width);
    LANES_OF(int) bins = { CONVERT(int, place) };
    LANES_OF(float) below, above;
    for (int i = 0; i < LANES; i++) {
        below.lane[i] = shifts[bins.lane[i]];
        above.lane[i] = shifts[bins.lane[i] + 1];
    }
    return below.all + (above.all - below.all) * (place - CONVERT(float, bins.all));
}

/* Sums each slice onto a plane of control points: its shifts, or if `weighs`, 1 for each sample. */
kernel void sum_slices(global const float *restrict logs, int4 size, int weighs,
                       global const fit_state *state, global const float *shifts, int4 controls,
                       global const float *along_x, global const float *along_y,
                       global float *terms, global float *work, global float *planes,
                       global int *ticket)
{
    if (state->has_settled)
        return;
    int pitch = padded(size.x), control_pitch = padded(controls.x);
    long slice_count = (long)pitch * size.y;
    global float *rows = own_rows(work, get_group_id(0), size, controls);
    global float *own_terms = terms + get_group_id(0) * slice_count;
    FOR_EACH_TILE(z, size.z, ticket) {
        FOR_EACH_IN_ROW(at, slice_count)
        {
            VEC(float) value = LOAD(float, logs + z * slice_count + at), term = 1;
            if (!weighs && ANY(value == value))
                term = shift_of(value, state, shifts);
            STORE(float, own_terms + at, value == value ? term : 0);
        }
        SYNC();
        FOR_EACH_IN_ROWS(x, y, pitch, controls.y)
        STORE(float, rows + (long)y * pitch + x,
              combine(along_y + y * padded(size.y), 1, own_terms + x, pitch, size.y));
        SYNC();
        FOR_EACH_IN_ROWS(x, y, control_pitch, controls.y)
        STORE(float, planes + ((long)z * controls.y + y) * control_pitch + x,
              combine(rows + (long)y * pitch, 1, along_x + x, control_pitch, size.x));
    }
}

/* Sums the planes along z, which gives `trust` if it `weighs`, and else the lattice's next step. */
kernel void sum_planes(global const float *restrict planes, int slices, int weighs,
                       global const fit_state *state, int4 controls,
                       global const float *restrict along_z, global float *restrict trust,
                       global float *restrict step, global float *restrict lattice)
{
    if (state->has_settled)
        return;
    int plane_count = padded(controls.x) * controls.y;
    FOR_EACH_SPAN(at, plane_count * controls.z) {
        int z = (int)at / plane_count;
        VEC(float) sum = combine(along_z + z * (long)padded(slices), 1,
                                 planes + (int)at % plane_count, plane_count, slices);
        if (weighs) {
            STORE(float, trust + at, sum);
            continue;
        }
        VEC(float) weight = LOAD(float, trust + at), change = weight > FLT_MIN ? sum / weight : 0;
        STORE(float, step + at, change);
        STORE(float, lattice + at, LOAD(float, lattice + at) + change);
    }
}

/* A sum, a sum of squares, a least and a greatest. */
INLINE float4 join_measures(float4 a, float4 b)
{
    return (float4)(a.x + b.x, a.y + b.y, LESSER(a.z, b.z), GREATER(a.w, b.w));
}

/*
 * Also finds the samples' new range, and for each slice the sums that is_small needs. `ratios`
 * gets each sample's old field over its new one.
 */
kernel void take_step(global float *logs, int4 size, global const float *step, int4 controls,
                      global const float *along_x, global const float *along_y,
                      global const float *along_z, global float *work, local float4 *shares,
                      global fit_state *state, global float2 *changes, global float *ratios,
                      global int *ticket)
{
    if (state->has_settled)
        return;
    int pitch = padded(size.x), item = get_local_id(0);
    global float *rows = own_rows(work, get_group_id(0), size, controls);
    FOR_EACH_TILE(z, size.z, ticket) {
        prepare_slice(step, controls, size, z, along_x, along_z, rows);
        LANES_OF(float) sum = { SPLAT(float, 0) }, squares = { SPLAT(float, 0) };
        LANES_OF(float) least = { SPLAT(float, INFINITY) }, greatest = { SPLAT(float, -INFINITY) };
        FOR_EACH_IN_ROWS(x, y, pitch, size.y)
        {
            long at = ((long)z * size.y + y) * pitch + x;
            VEC(float) value = LOAD(float, logs + at);
            if (!ANY(value == value)) {
                STORE(float, ratios + at, value);
                continue;
            }
            VEC(float) change = spline_at(rows, along_y, controls, size, x, y);
            VEC(float) ratio = exp(-change), gain = value == value ? ratio - 1 : 0;
            STORE(float, ratios + at, value == value ? ratio : value);
            value -= change;
            STORE(float, logs + at, value);
            sum.all += gain;
            squares.all += gain * gain;
            least.all = LESSER(least.all, value);
            greatest.all = GREATER(greatest.all, value);
        }
        float4 measures = (float4)(0, 0, INFINITY, -INFINITY);
        for (int i = 0; i < LANES; i++)
            measures = join_measures(
                measures, (float4)(sum.lane[i], squares.lane[i], least.lane[i], greatest.lane[i]));
        for (int apart = GROUP_SIZE / 2; apart > 0; apart /= 2) {
            shares[item] = measures;
            SYNC();
            measures = join_measures(measures, shares[item ^ apart]);
            SYNC();
        }
        if (item == 0) {
            changes[z] = measures.xy;
            atomic_min(&state->least_key, sortable(as_int(measures.z)));
            atomic_max(&state->greatest_key, sortable(as_int(measures.w)));
        }
    }
}
