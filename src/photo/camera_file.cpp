#include <airlight/photo.h>

#include <nlohmann/json.hpp>

#include "core/files.h"
#include "core/limits.h"
#include "photo/veil/lens.h"

namespace airlight {
namespace {

/// The first of these names that is at the top, or in one of Cityscapes' two groups.
std::optional<double> cameraNumber(const nlohmann::json& root, std::initializer_list<const char*> names) {
    for (const std::string group : {"", "/intrinsic", "/extrinsic"}) {
        for (const char* name : names) {
            const nlohmann::json::json_pointer place(group + "/" + name);
            if (!root.contains(place) || root[place].is_null()) continue;
            if (!root[place].is_number()) reject("the camera's {} is not a number", name);
            return root[place].get<double>();
        }
    }
    return std::nullopt;
}

PhotoCamera parseCamera(const std::string& text) {
    nlohmann::json root;
    try {
        root = nlohmann::json::parse(text);
    } catch (const nlohmann::json::exception& error) {
        const std::string_view cause = error.what();
        // Its text begins with a code in brackets, and may quote bytes that are no UTF-8.
        reject("it is not valid JSON:{}", cause.substr(0, cause.find("; last read")).substr(cause.find(']') + 1));
    }
    if (!root.is_object()) reject("it is not a JSON object");
    const std::optional<double> fx = cameraNumber(root, {"fx"});
    if (!fx) reject("the camera has no fx, its focal length in pixels");
    PhotoCamera camera{.fx = *fx,
                       .fy = cameraNumber(root, {"fy"}).value_or(*fx),
                       .cx = cameraNumber(root, {"cx", "u0"}),
                       .cy = cameraNumber(root, {"cy", "v0"}),
                       .baseline = cameraNumber(root, {"baseline"}),
                       .depthUnitsPerMetre = cameraNumber(root, {"depth_units_per_metre", "depth_units_per_meter"}),
                       .invalidDepth = cameraNumber(root, {"invalid_depth"})};
    const std::optional<double> width = cameraNumber(root, {"width"});
    const std::optional<double> height = cameraNumber(root, {"height"});
    if (width.has_value() != height.has_value()) reject("the camera has only one of width and height");
    const auto pixels = [](double side) { return static_cast<int>(std::clamp(side, 0.0, limits::distance)); };
    if (width) camera.size = {pixels(*width), pixels(*height)};
    requireSound(camera);
    return camera;
}

}  // namespace

Result<PhotoCamera> loadPhotoCamera(const std::filesystem::path& file) {
    return capture(
        [&] { return located({.file = file}, [&] { return parseCamera(readFile(file, limits::sceneFileBytes)); }); });
}

}  // namespace airlight
