// What a light meter would read, without a device.
#pragma once

#include <airlight/scene.h>

namespace airlight {

/// The share of a body's lux that comes through the air to a facing surface at height `y`.
double airTransmittance(const Sky& sky, double y, double elevationDegrees);

}  // namespace airlight
