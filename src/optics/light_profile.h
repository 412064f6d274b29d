// How a luminaire's intensity varies with direction.
#pragma once

#include <airlight/lights.h>
