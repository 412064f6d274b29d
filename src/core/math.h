// Vector maths shared by everything above core.
#pragma once

#include <airlight/math.h>
