#include "core/tiling/likeness.h"
