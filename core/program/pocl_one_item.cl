/*
 * A group has one work-item, and functions get the group's place as parameters, which hide these
 * constants. Those without still ask PoCL, which then inlines all that calls them.
 */
enum { vf_group, vf_groups };
#define VF_GIVEN(parameter, asked) (sizeof(parameter) > sizeof(int) ? parameter : asked)
#define get_group_id(axis) VF_GIVEN(vf_group, get_group_id(0))
#define get_global_id(axis) VF_GIVEN(vf_group, get_global_id(0))
#define get_num_groups(axis) VF_GIVEN(vf_groups, get_num_groups(0))
#define get_global_size(axis) VF_GIVEN(vf_groups, get_global_size(0))
#define get_local_id(axis) ((size_t)0)
#undef barrier
#define barrier(fences) ((void)0)

/* Without the width, Clang splits 512-bit vectors in a function that is not inlined. */
#define VF_BODY static __attribute__((noinline, min_vector_width(512))) void
