#include "photo/job.h"

#include <airlight/scene_file.h>

#include <nlohmann/json.hpp>
#include <tuple>

#include "core/failure.h"
#include "core/math.h"
#include "files/files.h"

namespace airlight {
namespace {

// Both ends run the same version, so a struct is the list of its members in this order.
auto membersOf(Size& v) { return std::tie(v.width, v.height); }
auto membersOf(Vec2& v) { return std::tie(v.x, v.y); }
auto membersOf(Color& v) { return std::tie(v.r, v.g, v.b); }
auto membersOf(Lens& v) { return std::tie(v.fx, v.fy, v.cx, v.cy); }
auto membersOf(Diagnostic& v) { return std::tie(v.code, v.message, v.remedy, v.key, v.file, v.line); }
auto membersOf(DepthSummary& v) { return std::tie(v.units.format, v.units.scale, v.unknownShare, v.edgesMoved); }
auto membersOf(PhotoCamera& v) {
    return std::tie(v.fx, v.fy, v.cx, v.cy, v.size, v.baseline, v.depthUnitsPerMetre, v.invalidDepth, v.unreadKeys);
}
auto membersOf(PhotoFogOptions& v) {
    return std::tie(v.airlight, v.blend, v.transfer, v.guidedFilter, v.camera, v.fov, v.depthFormat, v.depthScale,
                    v.depthRange, v.unknownIsSky, v.white, v.layers, v.depthAlong, v.noSky, v.darkChannelAirlight);
}
auto membersOf(PhotoSources& v) { return std::tie(v.picture, v.depth, v.camera, v.skyMask); }
auto membersOf(PhotoOutput& v) { return std::tie(v.file, v.visibility, v.extinction); }
auto membersOf(PhotoJob& v) {
    return std::tie(v.sources, v.outputs, v.makesFolders, v.options, v.scene, v.device, v.depthOrientation, v.runId);
}
auto membersOf(FileDigest& v) { return std::tie(v.bytes, v.digest); }
auto membersOf(PhotoMade& v) { return std::tie(v.airlight, v.white, v.picture, v.layers); }
auto membersOf(PhotoAnswer& v) { return std::tie(v.made, v.failure, v.warnings, v.lens, v.depth, v.cpuSeconds); }

/// A file's name need not be UTF-8, which JSON must be.
std::string percentEscaped(const std::string& bytes) {
    std::string text;
    for (const char byte : bytes) {
        const auto code = static_cast<std::uint8_t>(byte);
        text += code >= 128 || byte == '%' ? fmt::format("%{:02X}", code) : std::string(1, byte);
    }
    return text;
}

std::string percentUnescaped(const std::string& text) {
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); i += text[i] == '%' ? 3 : 1) {
        bytes += text[i] == '%' ? static_cast<char>(std::stoi(text.substr(i + 1, 2), nullptr, 16)) : text[i];
    }
    return bytes;
}

template <class T>
nlohmann::json packed(T& value) {
    if constexpr (std::is_convertible_v<T, std::string>) {
        return percentEscaped(value);
    } else if constexpr (requires { value.has_value(); }) {
        return value ? packed(*value) : nullptr;
    } else if constexpr (requires { value.emplace_back(); }) {
        auto list = nlohmann::json::array();
        for (auto& item : value) list.push_back(packed(item));
        return list;
    } else if constexpr (requires { membersOf(value); }) {
        auto list = nlohmann::json::array();
        std::apply([&](auto&... members) { (list.push_back(packed(members)), ...); }, membersOf(value));
        return list;
    } else {
        return value;
    }
}

template <class T>
void unpack(const nlohmann::json& data, T& value) {
    if constexpr (std::is_convertible_v<T, std::string>) {
        value = percentUnescaped(data.get<std::string>());
    } else if constexpr (requires { value.has_value(); }) {
        if (!data.is_null()) unpack(data, value.emplace(typename T::value_type{}));
    } else if constexpr (requires { value.emplace_back(); }) {
        for (const nlohmann::json& item : data) unpack(item, value.emplace_back());
    } else if constexpr (requires { membersOf(value); }) {
        std::size_t next = 0;
        std::apply([&](auto&... members) { (unpack(data.at(next++), members), ...); }, membersOf(value));
    } else if constexpr (std::is_same_v<T, double>) {
        // JSON has no infinity.
        value = data.is_null() ? infinity : data.get<double>();
    } else {
        data.get_to(value);
    }
}

template <class T>
std::string messageOf(T& value) {
    return nlohmann::json{{"kind", "photo"}, {"version", version()}, {"body", packed(value)}}.dump();
}

template <class T>
T parseMessage(const std::string& text) try {
    const auto message = nlohmann::json::parse(text);
    if (const std::string other = message.at("version"); other != version()) {
        fail(ErrorCode::Unsupported, "Airlight {} cannot work with Airlight {}", version(), other);
    }
    T value;
    unpack(message.at("body"), value);
    return value;
} catch (const nlohmann::json::exception& error) {
    reject("a photo task or its answer is damaged: {}", error.what());
}

/// A scene's paths are written relative to its file, and this one's is at the root.
constexpr const char* jobSceneFile = "/scene.toml";

}  // namespace

std::string textOf(PhotoJob job) { return messageOf(job); }
std::string textOf(PhotoAnswer answer) { return messageOf(answer); }
PhotoJob parsePhotoJob(const std::string& text) { return parseMessage<PhotoJob>(text); }
PhotoAnswer parsePhotoAnswer(const std::string& text) { return parseMessage<PhotoAnswer>(text); }

std::string jobTextOf(const Scene& scene) { return unwrap(formatScene(scene, jobSceneFile)) + "\n"; }

Scene parseJobScene(const std::string& text) {
    Warnings givenByTheSender;
    return unwrap(parseScene(text, jobSceneFile, givenByTheSender));
}

std::filesystem::path layersFileOf(const std::filesystem::path& output) {
    return extensionOf(output) == ".exr" ? output : std::filesystem::path(output).replace_extension(".layers.exr");
}

}  // namespace airlight
