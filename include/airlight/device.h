// The Vulkan devices that Airlight can draw on.
#pragma once

#include <airlight/diagnostic.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace airlight {

enum class DeviceType { Discrete, Integrated, Virtual, Cpu };

struct DeviceInfo {
    int index = 0;
    std::string name{};
    std::string driver{};
    DeviceType type = DeviceType::Cpu;
    std::uint64_t memoryBytes = 0;
    std::string missing{};    ///< What it lacks. Empty if it can be used.
    bool preferred = false;   ///< It is the one that "auto" picks.
    bool rayTracing = false;  ///< It has ray-tracing pipelines.
};

Result<std::vector<DeviceInfo>> listDevices();

/// What traces the renderer's rays. Auto is the device if that is a GPU with ray-tracing pipelines, and else the CPU.
enum class Rays { Auto, Device, Cpu };

/// What draws triangles. Auto is compute shaders on a data-centre GPU, which has few raster units, and else those
/// units. Compute needs the device to trace the rays too. Terrain, lines and panoramas always take the raster units.
enum class Raster { Auto, Hardware, Compute };

struct DeviceOptions {
    std::string device = "auto";  ///< "auto", "cpu", "gpu", or an index from listDevices().

    /// If set, Vulkan's validation layers run, with synchronization checks, and speak here.
    std::function<void(const std::string&)> onValidationMessage{};

    /// A still with more pixels than a square of one and a half times this side is drawn in tiles of at most this side.
    int tileSide = 2048;

    /// Turns on the extensions that a Presenter needs, as far as the driver has them.
    bool presents = false;

    /// Textures that would take more are shrunk. 0 is half of the device's memory.
    std::uint64_t textureBytes = 0;

    /// Hears of what only drawing finds out, such as that.
    std::function<void(const Diagnostic&)> onWarning{};

    Rays rays = Rays::Auto;
    Raster raster = Raster::Auto;
};

}  // namespace airlight
