#include <airlight/device.h>
#include <airlight/reference.h>

#include <array>

#include "commands.h"
#include "errors.h"

namespace airlight::cli {

void runDevices(const Options& /*options*/, Console& console) {
    constexpr std::array typeNames{"discrete GPU", "integrated GPU", "virtual GPU", "CPU"};
    Json list = Json::array();
    std::string text;
    for (const DeviceInfo& device : unwrap(listDevices())) {
        const char* type = typeNames.at(static_cast<std::size_t>(device.type));
        const std::uint64_t mebibytes = device.memoryBytes >> 20U;
        list.push_back({{"index", device.index},
                        {"name", device.name},
                        {"type", type},
                        {"driver", device.driver},
                        {"memory_mib", mebibytes},
                        {"usable", device.missing.empty()},
                        {"ray_tracing", device.rayTracing},
                        {"default", device.preferred}});
        text +=
            fmt::format("{}: {} ({}, {} MiB, {}, {}){}{}\n", device.index, device.name, type, mebibytes, device.driver,
                        device.rayTracing ? "traces rays" : "no ray tracing", device.preferred ? " [default]" : "",
                        device.missing.empty() ? "" : " lacks " + device.missing);
    }
    const std::string denoiser = unwrap(Reference::denoiser());
    console.result({{"devices", list}, {"denoiser", denoiser}}, fmt::format("{}Denoiser: {}\n", text, denoiser), true);
}

}  // namespace airlight::cli
