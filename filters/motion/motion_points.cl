/* What the kernels share in which one work-group takes the reference's points into a frame. */
#if GPU
#define SHARED local
#define AWAIT_GROUP() barrier(CLK_LOCAL_MEM_FENCE)
#else
#define SHARED
#define AWAIT_GROUP()
#endif

/* These two are as in descent.h and descent.c. */
typedef struct {
    float turn[4], shift[3];
    float brightness[5];
    float variance, similarity, overlap, step;
} fit;

typedef struct {
    float to_index[3][4], margin[3];
    float unit, mean, radius, weight, scale, tolerance;
    int point_count, most_steps, unknowns;
} level;

INLINE void turn_matrix(SHARED const float *q, float m[3][3])
{
    UNROLL
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        m[i][i] = 1 - 2 * (q[j] * q[j] + q[k] * q[k]);
        m[i][j] = 2 * (q[i] * q[j] - q[k] * q[3]);
        m[j][i] = 2 * (q[i] * q[j] + q[k] * q[3]);
    }
}

INLINE void find_map(const level *l, SHARED const fit *f, float map[3][4])
{
    float turn[3][3];
    turn_matrix(f->turn, turn);
    UNROLL
    for (int i = 0; i < 12; i++) {
        int row = i / 4, column = i % 4;
        map[row][column] = column < 3 ? 0 : l->to_index[row][3];
        UNROLL
        for (int k = 0; k < 3; k++)
            map[row][column] +=
                l->to_index[row][k] * (column < 3 ? turn[k][column % 3] : f->shift[k]);
    }
}

#define FOR_EACH_POINT(at, l)                                                                      \
    for (int at = get_local_id(0) * LANES; at < (l)->point_count; at += GROUP_SIZE * LANES)
#define POINT(points, l, row, at) LOAD(float, (points) + (row) * (l)->point_count + (at))

/* Finds the points' indices in the frame, and returns their weights there. */
INLINE VEC(float) lead_into_frame(global const float *points, int at, const level *l,
                                  const float map[3][4], int4 size, VEC(float) *index)
{
    UNROLL
    for (int i = 0; i < 3; i++) {
        index[i] = map[i][3];
        UNROLL
        for (int k = 0; k < 3; k++)
            index[i] += map[i][k] * POINT(points, l, POINT_PLACE + k, at);
    }
    return POINT(points, l, POINT_WEIGHT, at) * border_weight(index[0], size.x, l->margin[0]) *
           border_weight(index[1], size.y, l->margin[1]) *
           border_weight(index[2], size.z, l->margin[2]);
}

/* Adds `count` sums of all items into `totals`, in a fixed order. `columns` is a GPU's scratch. */
enum { COLUMNS = GPU ? 16 : 0 };
#if GPU
#define ADD_UP_GROUP(sums, count, columns, totals)                                                 \
    do {                                                                                           \
        int item = get_local_id(0);                                                                \
        for (int turn = 0; turn < GROUP_SIZE / COLUMNS; turn++) {                                  \
            if (item / COLUMNS == turn) {                                                          \
                UNROLL                                                                             \
                for (int i = 0; i < (count); i++)                                                  \
                    (columns)[i][item % COLUMNS] =                                                 \
                        (sums)[i] + (turn ? (columns)[i][item % COLUMNS] : 0);                     \
            }                                                                                      \
            AWAIT_GROUP();                                                                         \
        }                                                                                          \
        UNROLL                                                                                     \
        for (int first = 0; first < (count); first += GROUP_SIZE) {                                \
            int i = LESSER(first + item, (count)-1);                                               \
            float total = 0;                                                                       \
            UNROLL                                                                                 \
            for (int column = 0; column < COLUMNS; column++)                                       \
                total += (columns)[i][column];                                                     \
            if (first + item < (count))                                                            \
                (totals)[i] = total;                                                               \
        }                                                                                          \
        AWAIT_GROUP();                                                                             \
    } while (0)
#else
#define ADD_UP_GROUP(sums, count, columns, totals)                                                 \
    PLAIN_LOOP                                                                                     \
    for (int i = 0; i < (count); i++) {                                                            \
        LANES_OF(float) parts = { (sums)[i] };                                                     \
        (totals)[i] = 0;                                                                           \
        for (int lane = 0; lane < LANES; lane++)                                                   \
            (totals)[i] += parts.lane[lane];                                                       \
    }
#endif
