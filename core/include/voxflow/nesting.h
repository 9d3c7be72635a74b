/** Pipelines as filters, and the files that a pipeline is made of. */
#ifndef VF_NESTING_H
#define VF_NESTING_H

#include <voxflow/pipeline.h>

VF_BEGIN_DECLS

/** The files of the ready pipelines, sorted, then NULL. The library owns them. Thread-safe. */
VF_API const char *const *vf_ready_pipelines(void);

/** The one of those files that a name such as "brain_mask" stands for, or NULL. */
VF_API const char *vf_ready_pipeline(const char *name);

/**
 * The filter that a word of `voxflow apply` means: a .flow file that declares an output, by its
 * path or as NAME.flow in the current folder, or else a filter or a ready pipeline. The descriptor
 * lasts as long as the process. That of a pipeline has no functions, and is for help and checks.
 */
VF_API vf_status vf_pipeline_filter(const char *word, const vf_filter **out, vf_error **err);

/**
 * A row with the `path` and `text` of the file that was loaded, and then of each pipeline that it
 * uses. A pipeline reads each file once, so these are what it runs. The caller owns *out.
 */
VF_API vf_status vf_pipeline_sources(vf_pipeline *p, vf_table **out, vf_error **err);

/** As vf_pipeline_load, but from such a table, whatever has become of the files. */
VF_API vf_status vf_pipeline_load_sources(const vf_table *sources, vf_pipeline **out,
                                          vf_error **err);

VF_END_DECLS
#endif
