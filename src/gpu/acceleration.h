// Acceleration structures, for a device with ray tracing.
#pragma once

#include "gpu/recorder.h"

namespace airlight::gpu {

/// The three rows of an affine transform that has an inverse.
using Rows = std::array<float, 12>;

/// Indexed triangles: three floats a vertex, and three 32-bit indices a triangle.
struct Triangles {
    VkDeviceAddress positions = 0, indices = 0;
    std::uint32_t count = 0, lastVertex = 0;
    Rows transform{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
};

/// What goes into one bottom-level structure. Its parts are numbered by gl_GeometryIndexEXT.
using BottomLevel = std::vector<Triangles>;

struct AccelerationStructure {
    std::shared_ptr<const Buffer> storage;  ///< Those that are built together share it.
    Owned<VkAccelerationStructureKHR> handle;
    VkDeviceAddress address = 0;
};

/// Each build ends in a barrier. A structure must be retired, and not just dropped, while commands may use it.
class StructureBuilder {
public:
    using Structure = std::shared_ptr<const AccelerationStructure>;

    std::vector<Structure> build(Recorder& recorder, std::span<const BottomLevel> levels);

    /// Builds over `top` if there is room in it, and else replaces it.
    void build(Recorder& recorder, std::span<const VkAccelerationStructureInstanceKHR> instances, Structure& top);

    /// Frees the scratch memory of a large build, and keeps what each frame of an animation may need again.
    void trim(Recorder& recorder);

private:
    VkDeviceAddress scratch(Recorder& recorder, std::size_t bytes);

    std::shared_ptr<const Buffer> scratch_;
};

}  // namespace airlight::gpu
