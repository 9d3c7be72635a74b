/* Putting a program's text together, and building it. */
#ifndef VF_CORE_JOB_PROGRAM_H
#define VF_CORE_JOB_PROGRAM_H

#include "core/program/cache.h"

#include <glib.h>
#include <voxflow/kernel.h>

/* How long a launch is, in the steps of launch_extras.h. */
typedef struct vf_work {
    double steps;
    int64_t tiles; /* 0 unless the kernel may stop after any of them */
    bool is_guess;
} vf_work;

/* Which build of a program to launch. All zero is the text as it was given. */
typedef struct vf_variant {
    size_t items;   /* in a group, as in_pieces.cl shows it to the kernel */
    bool is_shrunk; /* GROUP_SIZE is that too */
} vf_variant;

/* Text that is written over that of the job's previous run, and is only compared while it agrees.
 */
typedef struct vf_program_text {
    GString *all;
    size_t end;
} vf_program_text;

struct vf_program {
    vf_job *job;
    int lanes;
    vf_program_text definitions, body;
    bool has_changed;  /* since it was built */
    bool was_launched; /* in this run; text that is added later is ignored */
    bool needs_fp64, allows_smaller_groups;
    vf_work expected; /* of the next launch */
    vf_source_kind kind;
    vf_variant variant;
    vf_built_program *built;
};

/* The type's name in OpenCL C. Using it here tells the program whether it needs fp64. */
const char *vf_program_type_name(vf_program *program, vf_type type);

/* Makes a compiler's log count the lines that follow from 1, if they are a plugin's. */
void vf_append_line_mark(GString *source, const vf_filter *filter);

/* Before each launch. The previous run's build is kept if its text has come out the same. */
void vf_program_end_text(vf_program *program);

/* Whether the items of a group depend on one another, so that it cannot run in parts. */
bool vf_program_needs_whole_groups(const vf_program *program);

/* Builds the variant, unless it is the one built last. */
vf_status vf_program_variant_kernel(vf_program *program, vf_variant variant, const char *name,
                                    const vf_built_kernel **out, vf_error **err);

#endif
