#include "core/job/launch.h"
