/* The types that no nodes express, and why. */
#include "fast/object.h"

static const char unusable[] = "a file cannot set it up, in FAST either";
static const char transforms[] = "there are no transforms as data";
static const char lines[] = "meshes hold no lines; see `skeleton` and `vesselness`";
static const char lungs[] = "see the ready pipeline `lung_mask`";
static const char no_filter[] = "no filter does this";
static const char probe[] = "`scan-convert` takes the probe's geometry as keys, not as metadata";
static const char sequences[] = "a network takes no sequence; see `delay` and `merge`";
static const char boxes[] = "there are no sets of boxes";
static const char hdf5[] = "tensors in HDF5 are neither read nor written";
static const char patches[] = "folders of patches are neither read nor written; use a TIFF pyramid";
static const char devices[] = "cameras and scanners are read only through OpenIGTLink";

const fpl_type fpl_unsupported_types[] = {
    { "ImageCaster", .note = unusable },
    { "ApplyColormap", .note = unusable },
    { "ImageCropper", .note = unusable },
    { "DrawCircle", .note = unusable },
    { "DrawCubicHermiteSpline", .note = unusable },
    { "SeededRegionGrowing", .note = unusable },
    { "LevelSetSegmentation", .note = unusable },
    { "InterleavePlayback", .note = unusable },
    { "VertexTensorToSegmentation", .note = unusable },
    { "StreamToFileExporter", .note = unusable },
    { "DicomMultiFrameStreamer", .note = unusable },
    { "AddTransformation", .note = transforms },
    { "SetTransformation", .note = transforms },
    { "SegmentationVolumeReconstructor", .note = transforms },
    { "CenterlineExtraction", .note = lines },
    { "TubeSegmentationAndCenterlineExtraction", .note = lines },
    { "AirwaySegmentation", .note = lungs },
    { "LungSegmentation", .note = lungs },
    { "EulerGradientVectorFlow", .note = no_filter },
    { "MultigridGradientVectorFlow", .note = no_filter },
    { "TemplateMatching", .note = no_filter },
    { "Interleave", .note = no_filter },
    { "UltrasoundImageCropper", .note = no_filter },
    { "TissueMicroArrayExtractor", .note = no_filter },
    { "ScanConverter", .note = probe },
    { "ImagesToSequence", .note = sequences },
    { "FlowNetwork", .note = sequences },
    { "BoundingBoxNetwork", .note = boxes },
    { "TensorToBoundingBoxSet", .note = boxes },
    { "NonMaximumSuppression", .note = boxes },
    { "BoundingBoxSetAccumulator", .note = boxes },
    { "HDF5TensorImporter", .note = hdf5 },
    { "HDF5TensorExporter", .note = hdf5 },
    { "ImagePyramidPatchImporter", .note = patches },
    { "ImagePyramidPatchExporter", .note = patches },
    { "CameraStreamer", .note = devices },
    { "ClariusStreamer", .note = devices },
    { "RealSenseStreamer", .note = devices },
    { "KinectStreamer", .note = devices },
    { 0 },
};
