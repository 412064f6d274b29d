// The classic fog, which is laid over a path's light as it is over any picture.
#pragma once

#include "reference/path.h"

namespace airlight::reference {

class ScreenFog {
public:
    explicit ScreenFog(const PathScene& world);

    void cover(PathResult& path, const Ray& fromCamera) const;

private:
    double survivingShare(const Ray& ray, double distance) const;

    const Viewpoint& eye_;
    std::optional<ClassicFog> fog_;
};

}  // namespace airlight::reference
