/*
 * The codes of a segment as 3D Slicer keeps them among its tags:
 * "TerminologyEntry:LIST~CATEGORY~TYPE~MODIFIER~LIST~REGION~MODIFIER|", each code as
 * "SCHEME^VALUE^MEANING".
 */
#ifndef VF_IO_TERMINOLOGY_H
#define VF_IO_TERMINOLOGY_H

#include "io/labels/label_list.h"

/* Passes over other tags. */
void vf_label_take_tags(vf_label_list *list, const char *tags, vf_label *label);

/* Empty for a label without codes. Free it with g_free. */
char *vf_label_tags(const vf_label *label);

#endif
