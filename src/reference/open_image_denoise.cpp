#include "reference/open_image_denoise.h"

#include <cstdlib>

#include "core/failure.h"
#include "platform.h"

namespace airlight::reference {
namespace {

/// OIDN_DEVICE_TYPE_CPU and OIDN_FORMAT_FLOAT3.
constexpr int cpuDevice = 1, threeFloats = 3;

template <class Function>
Function* functionIn(void* library, const char* name) {
    void* address = platform::symbolIn(library, name);
    if (address == nullptr) reject("Open Image Denoise 2 is needed, and this library has no {}", name);
    return reinterpret_cast<Function*>(address);
}

std::string environmentValue(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

template <class Returned, class... Arguments>
Returned OpenImageDenoise::call(const char* function, Arguments... arguments) const {
    return functionIn<Returned(Arguments...)>(library_, function)(arguments...);
}

std::optional<OpenImageDenoise> OpenImageDenoise::find() {
    const std::string named = environmentValue("AIRLIGHT_OIDN");
    if (named == "none") return std::nullopt;
    if (!named.empty()) return located({.key = "AIRLIGHT_OIDN"}, [&] { return OpenImageDenoise(named); });
    const std::string file = "libOpenImageDenoise.so.2";
    for (const std::string& place : {file, fmt::format("{}/lib/{}", environmentValue("CONDA_PREFIX"), file)}) {
        if (Result<OpenImageDenoise> found = capture([&] { return OpenImageDenoise(place); })) return *found;
    }
    return std::nullopt;
}

OpenImageDenoise::OpenImageDenoise(const std::string& file) : library_(platform::openLibrary(file)) {
    if (library_ == nullptr) reject("cannot load Open Image Denoise: {}", platform::libraryError());
    auto* release = functionIn<void(void*)>(library_, "oidnReleaseDevice");
    device_.reset(call<void*>("oidnNewDevice", cpuDevice), release);
    check();
    // It would pin the threads that trace the next picture.
    call("oidnSetDeviceBool", device_.get(), "setAffinity", false);
    call("oidnCommitDevice", device_.get());
    check();
}

void OpenImageDenoise::check() const {
    const char* message = nullptr;
    if (call<int>("oidnGetDeviceError", device_.get(), &message) != 0)
        fail(ErrorCode::Device, "Open Image Denoise failed: {}", message != nullptr ? message : "it gives no cause");
}

std::string OpenImageDenoise::name() const {
    const int version = call<int>("oidnGetDeviceInt", device_.get(), "version");
    return fmt::format("Open Image Denoise {}.{}.{}", version / 10000, version / 100 % 100, version % 100);
}

std::vector<glm::vec3> OpenImageDenoise::filtered(const NoisyPicture& picture) const {
    std::vector<glm::vec3> light;
    for (const NoisyPixel& pixel : picture.pixels) light.push_back(pixel.behind + pixel.inscatter);
    auto* release = functionIn<void(void*)>(library_, "oidnReleaseFilter");
    const std::unique_ptr<void, void (*)(void*)> filter(call<void*>("oidnNewFilter", device_.get(), "RT"), release);
    const auto share = [&](const char* name, const glm::vec3& first, std::size_t stride) {
        const std::size_t width = picture.size.width;
        const std::size_t height = picture.size.height;
        call("oidnSetSharedFilterImage", filter.get(), name, &first, threeFloats, width, height, std::size_t{0}, stride,
             stride * width);
    };
    share("color", light.front(), sizeof(glm::vec3));
    share("albedo", picture.pixels.front().albedo, sizeof(NoisyPixel));
    share("normal", picture.pixels.front().normal, sizeof(NoisyPixel));
    share("output", light.front(), sizeof(glm::vec3));
    call("oidnSetFilterBool", filter.get(), "hdr", true);
    call("oidnCommitFilter", filter.get());
    call("oidnExecuteFilter", filter.get());
    check();
    return light;
}

}  // namespace airlight::reference
