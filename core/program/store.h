#include "core/device/store.h"
