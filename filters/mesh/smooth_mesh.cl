/*
 * Each corner of a triangle names one neighbour of its vertex: the next corner. On a closed mesh
 * that lists each neighbour once. `ends` has each vertex's end in the list, after a leading 0.
 */
kernel void count_corners(global const uint *restrict triangles, long corners, global uint *ends)
{
    FOR_EACH_SPAN(corner, corners)
        atomic_inc(ends + triangles[corner] + 1);
}

/* After a scan, `ends` holds the starts, and this moves each on to the end. */
kernel void list_corners(global const uint *restrict triangles, long corners, global uint *ends,
                         global uint *restrict list)
{
    FOR_EACH_SPAN(corner, corners)
        list[atomic_inc(ends + triangles[corner] + 1)] = corner;
}

/* Shell's sort, since the centre of a fan may have thousands of neighbours. */
INLINE void sort(global uint *values, uint count)
{
    for (uint gap = count / 9 | 1; gap > 0; gap = gap > 1 ? gap / 3 | 1 : 0) {
        for (uint i = gap; i < count; i++) {
            uint value = values[i], at = i;
            for (; at >= gap && values[at - gap] > value; at -= gap)
                values[at] = values[at - gap];
            values[at] = value;
        }
    }
}

/* Turns corners into neighbours, in an order that does not depend on the atomics above. */
kernel void settle_neighbours(global const float *restrict vertices, long count,
                              global const uint *restrict triangles,
                              global const uint *restrict ends, global uint *restrict list,
                              global float4 *restrict terms)
{
    FOR_EACH_SPAN(vertex, count) {
        uint start = ends[vertex], end = ends[vertex + 1], open_edges = 0;
        for (uint at = start; at < end; at++) {
            uint corner = list[at], place = corner % 3;
            uint next = triangles[place == 2 ? corner - 2 : corner + 1];
            uint4 hashes =
                scramble((uint4)(next, triangles[place ? corner - 1 : corner + 2], 0, 0));
            open_edges += hashes.x - hashes.y;
            list[at] = next;
        }
        sort(list + start, end - start);
        /* The fourth lane weighs each neighbour. With 0 the vertex stays. */
        terms[vertex] = (float4)(load_vertex(vertices, vertex),
                                 open_edges || start == end ? 0 : 1.0f / (end - start));
    }
}

/*
 * One more Chebyshev term, in place of that before `latest`. The result gathers the steps between
 * terms, which are small wherever the mesh lies.
 */
kernel void add_term(global const uint *restrict ends, global const uint *restrict neighbours,
                     long count, global const float4 *restrict latest,
                     global float4 *restrict other, int is_first, float weight,
                     global float *restrict result)
{
    FOR_EACH_SPAN(vertex, count) {
        float4 own = latest[vertex], pull = 0;
        global const uint *around = neighbours + ends[vertex];
        uint degree = ends[vertex + 1] - ends[vertex];
        /* A CPU cannot foretell the count, so the usual ones take no branch. */
        UNROLL
        for (uint i = 0; i < USUAL_NEIGHBOURS; i++) {
            uint neighbour = around[i];
            pull += latest[i < degree ? neighbour : (uint)vertex] - own;
        }
        for (uint i = USUAL_NEIGHBOURS; i < degree; i++)
            pull += latest[around[i]] - own;
        pull *= own.w;
        float3 step = is_first ? 0.5f * pull.xyz : own.xyz - other[vertex].xyz + pull.xyz;
        other[vertex] = (float4)(own.xyz + step, own.w);
        store_vertex(result, vertex,
                     (is_first ? own.xyz : load_vertex(result, vertex)) + weight * step);
    }
}
