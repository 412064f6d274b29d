// Fog from the definitions of its density, summed in doubles. None of the shaders' closed forms is used.
#pragma once

#include "dropins/rig.h"

namespace airlight::test {

double opticalDepth(const dropin::HalfSpaceFog& fog, Vec3 eye, Vec3 target);
double opticalDepth(const dropin::HeightFog& fog, Vec3 eye, Vec3 target);
double survivingShare(const dropin::ClassicFog& fog, Vec3 eye, Vec3 target, double viewDepth);

}  // namespace airlight::test
