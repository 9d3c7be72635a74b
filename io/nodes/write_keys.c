/* The keys of the `write` node. */
#include "core/private/transform_file.h"
#include "io/common/write_args.h"
#include "io/nodes/keys.h"

const vf_param vf_write_params[] = {
    { VF_PARAM(PATH, vf_write_args, path), .required = true,
      .help = "The file or DICOMweb URL; its extension picks the format, and missing folders are "
              "made" },
    { VF_PARAM(CHOICE, vf_write_args, encoding), .def = "auto", .choices = VF_ENCODING_NAMES,
      .help =
          "How NRRD, MetaImage, OME-Zarr and TIFF store the voxels, and whether a mesh is text" },
    { VF_PARAM(CHOICE, vf_write_args, keep), .def = "every", .choices = VF_KEEP_NAMES,
      .help = "For OpenIGTLink: whether to wait for a slow or absent peer, or drop frames" },
    { VF_PARAM(REAL, vf_write_args, reconnect), .min = 0, .max = 1e9,
      .help = "For OpenIGTLink: seconds to wait for a lost peer; otherwise only a server waits" },
    { VF_PARAM(CHOICE, vf_write_args, pyramid), .def = "auto",
      .choices = VF_WORDS("auto", "true", "false"),
      .help = "Whether TIFF is a tiled pyramid; auto for slides, and from 8192 pixels a side" },
    { VF_PARAM(INTEGER, vf_write_args, quality), .min = 1, .max = 100,
      .help = "For TIFF with encoding=jpeg, if not 90" },
    { VF_PARAM(BOOL, vf_write_args, force), .def = "false",
      .help = "Replace a Zarr, a DICOM series or numbered files, even if that loses other data" },
    { VF_PARAM(BOOL, vf_write_args, rescale), .def = "false",
      .help = "For DICOM: round values that it cannot hold exactly to 16 bits with a slope" },
    { VF_PARAM(BOOL, vf_write_args, gradients), .def = "true",
      .help = "Keep the b-values and gradients of a diffusion scan, beside NIfTI or in NRRD" },
    { VF_PARAM(BOOL, vf_write_args, sidecar), .def = "false",
      .help =
          "For NIfTI and NRRD: also write the JSON file of BIDS, with timing and phase encoding" },
    { VF_PARAM(CHOICE, vf_write_args, convention), .def = "auto",
      .choices = VF_WORDS("auto", "lps", "ras", "fsl"),
      .help = "For a transform as .txt or .mat: a bare matrix in these coordinates, and not ITK's "
              "file" },
    { VF_PARAM(TEXT, vf_write_args, units),
      .help = "For .pmap.dcm: the values' unit as a UCUM code, such as um2/s" },
    { 0 },
};

const vf_filter vf_keys_of_write = {
    .name = "write",
    .params = vf_write_params,
    .args_size = sizeof(vf_write_args),
};
