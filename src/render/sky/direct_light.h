// What a light meter would read, without a device.
#pragma once

#include <airlight/scene.h>

namespace airlight {

/// The share of a body's red, green and blue that comes through the air to a facing surface, `altitude` above the sea.
Vec3 airTransmittance(const Sky& sky, double altitude, double elevationDegrees);

}  // namespace airlight
