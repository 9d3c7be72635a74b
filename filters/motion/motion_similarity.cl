/*
 * How well the frame's edges agree with the reference's: 2 g.h / (g.g + h.h) of the two gradients,
 * averaged by the strength of the reference's. Values alone would let any two heads match.
 */
enum { AGREEMENT, STRENGTH, SEEN, TALLIES };

kernel void judge(global const float *restrict image, int4 size,
                  global const float *restrict points, level l, global fit *restrict fits)
{
    SHARED fit f;
    SHARED float totals[TALLIES];
#if GPU
    local float columns[TALLIES][COLUMNS + 1];
#endif
    if (get_local_id(0) == 0)
        f = fits[get_group_id(0)];
    AWAIT_GROUP();
    float map[3][4], reach = l.scale / 2, gain = f.brightness[1];
    find_map(&l, &f, map);
    VEC(float) sums[TALLIES] = { 0, 0, 0 };
    FOR_EACH_POINT(at, &l)
    {
        VEC(float) index[3], weight = lead_into_frame(points, at, &l, map, size, index);
        VEC(float) both = 0, of_reference = 0, of_frame = 0, behind = 0;
        PLAIN_LOOP
        for (int end = 0; end < 6; end++) {
            VEC(float) beside[3];
            UNROLL
            for (int i = 0; i < 3; i++)
                beside[i] = index[i] + (end % 2 ? reach : -reach) * map[i][end / 2];
            VEC(float) value = spline_at(image, size, beside);
            if (end % 2) {
                VEC(float) g = POINT(points, &l, POINT_GRADIENT + end / 2, at);
                VEC(float) h = (value - behind) * (l.unit / (2 * reach * gain));
                both += g * h;
                of_reference += g * g;
                of_frame += h * h;
            }
            behind = value;
        }
        VEC(float) agreement = 2 * both / (of_reference + of_frame);
        weight = agreement == agreement ? weight : 0.0f;
        sums[AGREEMENT] += weight > 0 ? weight * sqrt(of_reference) * agreement : 0.0f;
        sums[STRENGTH] += weight * sqrt(of_reference);
        sums[SEEN] += weight;
    }
    ADD_UP_GROUP(sums, TALLIES, columns, totals);
    if (get_local_id(0) == 0) {
        fits[get_group_id(0)].similarity = gain > 0 ? totals[AGREEMENT] / totals[STRENGTH] : 0;
        fits[get_group_id(0)].overlap = totals[SEEN] / l.weight;
    }
}
