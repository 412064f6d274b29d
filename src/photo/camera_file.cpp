#include <airlight/photo.h>

#include <nlohmann/json.hpp>
#include <set>

#include "core/limits.h"
#include "files/files.h"
#include "photo/analysis/lens.h"

namespace airlight {
namespace {

using KeyNames = std::initializer_list<const char*>;

void collectNumbers(const nlohmann::json& list, std::vector<double>& numbers) {
    for (const nlohmann::json& row : list) {
        for (const nlohmann::json& item : row) numbers.push_back(item.is_number() ? item.get<double>() : NAN);
    }
}

/// The keys at the top of a camera file and in its groups. Each is struck off as it is read.
class CameraKeys {
public:
    explicit CameraKeys(const nlohmann::json& root) {
        const std::set<std::string> groups{"intrinsic", "intrinsics", "color_intrinsics", "extrinsic"};
        for (const auto& [name, value] : root.get_ref<const nlohmann::json::object_t&>()) {
            if (!groups.contains(name) || !value.is_object()) {
                unread_.emplace(name, &value);
                continue;
            }
            for (const auto& entry : value.items()) unread_.emplace(entry.key(), &entry.value());
        }
    }

    /// Strikes off the keys of this name that `read` returns true for.
    template <class Read>
    void take(const char* name, const Read& read) {
        for (auto [at, end] = unread_.equal_range(name); at != end;) {
            at = at->second->is_null() || read(*at->second) ? unread_.erase(at) : std::next(at);
        }
    }

    /// The names all mean the same, so they must agree with each other and with what was `found` elsewhere.
    std::optional<double> number(KeyNames names, std::optional<double> found = {}) {
        for (const char* name : names) {
            take(name, [&](const nlohmann::json& value) {
                if (!value.is_number()) reject("the camera's {} is not a number", name);
                const auto given = value.get<double>();
                if (found && std::abs(given - *found) > 1e-4 * std::abs(given)) {
                    reject("the camera gives both {} and {} for {}", *found, given, *names.begin());
                }
                found = given;
                return true;
            });
        }
        return found;
    }

    std::vector<std::string> unread() const {
        std::vector<std::string> names;
        for (const auto& entry : unread_) names.push_back(entry.first);
        return names;
    }

private:
    std::multimap<std::string, const nlohmann::json*> unread_;
};

/// fx, fy, cx and cy of a 3x3 matrix, flat or nested. Open3D's runs by columns, and its zeros show that.
std::array<std::optional<double>, 4> takeMatrix(CameraKeys& keys) {
    std::array<std::optional<double>, 4> lens;
    for (const char* name : {"K", "cam_K", "camera_matrix", "intrinsic_matrix"}) {
        keys.take(name, [&](const nlohmann::json& value) {
            std::vector<double> k;
            collectNumbers(value.contains("data") ? value["data"] : value, k);
            if (lens[0] || k.size() != 9 || k[8] != 1) return false;
            const bool byRows = k[6] == 0 && k[7] == 0;
            if (!byRows && (k[2] != 0 || k[5] != 0)) return false;
            lens = {k[0], k[4], k[byRows ? 2 : 6], k[byRows ? 5 : 7]};
            return true;
        });
    }
    return lens;
}

/// RealSense's `depth_scale` is metres a unit, and Open3D's is units a metre. One near 1 could be either.
std::optional<double> takeDepthScale(CameraKeys& keys) {
    std::optional<double> unitsPerMetre;
    keys.take("depth_scale", [&](const nlohmann::json& value) {
        const double scale = value.is_number() ? value.get<double>() : 1;
        if (scale > 0 && scale < 0.02) unitsPerMetre = 1 / scale;
        if (scale > 50) unitsPerMetre = scale;
        return unitsPerMetre.has_value();
    });
    return unitsPerMetre;
}

/// Cityscapes' pose, and a distortion of zero, change nothing.
void takeHarmlessKeys(CameraKeys& keys) {
    for (const char* name : {"x", "y", "z", "pitch", "roll", "yaw", "model", "distortion_model"}) {
        keys.take(name, [](const nlohmann::json&) { return true; });
    }
    for (const char* name : {"coeffs", "D", "dist_coeffs"}) {
        keys.take(name, [](const nlohmann::json& value) {
            std::vector<double> terms;
            collectNumbers(value, terms);
            return std::ranges::count(terms, 0.0) == std::ssize(terms);
        });
    }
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
    CameraKeys keys(root);
    const auto matrix = takeMatrix(keys);
    const std::optional<double> fx = keys.number({"fx"}, matrix[0]);
    if (!fx) reject("the camera has no fx, its focal length in pixels. Its keys are {}", quotedKeys(keys.unread()));
    PhotoCamera camera{
        .fx = *fx,
        .fy = keys.number({"fy"}, matrix[1]).value_or(*fx),
        .cx = keys.number({"cx", "u0", "ppx"}, matrix[2]),
        .cy = keys.number({"cy", "v0", "ppy"}, matrix[3]),
        .baseline = keys.number({"baseline"}),
        .depthUnitsPerMetre = keys.number({"depth_units_per_metre", "depth_units_per_meter"}, takeDepthScale(keys)),
        .invalidDepth = keys.number({"invalid_depth"})};
    const std::optional<double> width = keys.number({"width", "image_width"});
    const std::optional<double> height = keys.number({"height", "image_height"});
    if (width.has_value() != height.has_value()) reject("the camera has only one of width and height");
    const auto pixels = [](double side) { return static_cast<int>(std::clamp(side, 0.0, limits::distance)); };
    if (width) camera.size = {pixels(*width), pixels(*height)};
    takeHarmlessKeys(keys);
    camera.unreadKeys = keys.unread();
    requireValid(camera);
    return camera;
}

}  // namespace

Result<PhotoCamera> loadPhotoCamera(const std::filesystem::path& file) {
    return capture(
        [&] { return located({.file = file}, [&] { return parseCamera(readFile(file, limits::sceneFileBytes)); }); });
}

}  // namespace airlight
