#include "filters/skeletons/gather.h"
