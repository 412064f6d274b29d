#include "sequence/fingerprint.h"

#include <xxhash.h>

#include <cmath>
#include <set>

#include "core/limits.h"
#include "files/files.h"
#include "scene/tables.h"

namespace airlight {
namespace {

template <class Items>
std::string digestOfItems(const Items& items) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(items));
    return digestOf({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

/// A file counts by its name and not its folder, so that a project can be moved.
std::string keysOf(Scene& scene) {
    std::string text;
    forEachValue(recordOf(scene), [&](const Slot& slot, const std::string& key) {
        const Value value = slot.field->get(slot.record.object);
        text += key + (slot.field->kind == FieldKind::Path
                           ? std::filesystem::path(std::get<std::string>(value)).filename().string()
                           : formatValue(value));
    });
    for (const Keyframe& key : scene.keys) {
        for (const auto& [track, value] : key.values)
            text += fmt::format("{} {} {}", key.frame, track, formatValue(value));
    }
    return text;
}

/// A model may draw on buffers, materials and textures in other files.
std::string contentOf(const ModelAsset& model) {
    std::string text;
    std::set<const void*> seen;
    for (const Instance& instance : model.instances) {
        const Mesh& mesh = *instance.mesh;
        text += digestOfItems(std::array{instance.transform});
        if (seen.insert(&mesh).second)
            text += digestOfItems(mesh.positions) + digestOfItems(mesh.attributes) + digestOfItems(mesh.indices);
    }
    Scene materials;
    for (const Surface& surface : model.surfaces) {
        materials.shapes.push_back({.material = surface.material});
        text += std::to_string(surface.normalScale);
        for (const Texture& texture : surface.textures) {
            text += digestOfItems(std::array{texture.uvTransform}) +
                    std::to_string(static_cast<int>(texture.sampling.wrapU));
            if (!texture.bitmap || !seen.insert(texture.bitmap.get()).second) continue;
            text += digestOfItems(texture.bitmap->rgba);
            texture.bitmap->rgba.evict();
        }
    }
    if (model.animator) {
        for (const std::span<const std::uint8_t> buffer : model.animator->data()) text += digestOfItems(buffer);
    }
    return digestOf(text + keysOf(materials));
}

}  // namespace

std::string digestOf(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string fingerprintOf(Scene scene, AssetLibrary& library) {
    scene.render.frame = 1;
    std::string text = version() + keysOf(scene);
    for (const std::filesystem::path& file : AssetLibrary::filesOf(scene))
        text += digestOf(readFile(file, limits::assetFileBytes));
    for (const Model& model : scene.models) text += contentOf(*library.model(model.file));
    return digestOf(text);
}

std::string fingerprintOfFrame(const Scene& scene, int frame) {
    std::string text = std::to_string(frame);
    for (const Fog& fog : scene.fogs) {
        const VolumeSource source = VolumeSource::of(fog, frame);
        if (source.frame && std::filesystem::exists(source.fileAtFrame()))
            text += digestOf(readFile(source.fileAtFrame(), limits::assetFileBytes));
    }
    return digestOf(text);
}

std::string InputDigests::of(const Scene& scene) {
    std::string text = fingerprintOfFrame(scene, scene.render.frame);
    for (const std::filesystem::path& file : AssetLibrary::filesOf(scene)) {
        if (!known_.contains(file)) known_.emplace(file, digestOf(readFile(file, limits::assetFileBytes)));
        text += known_.at(file);
    }
    return digestOf(text);
}

double shareNamedBy(std::string_view text) {
    constexpr int hexDigits = 13;
    return std::ldexp(std::stoull(digestOf(text).substr(0, hexDigits), nullptr, 16), -4 * hexDigits);
}

}  // namespace airlight
