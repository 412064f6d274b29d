#include "assets/library.h"

#include <algorithm>

#include "assets/hdri.h"
#include "assets/ies.h"
#include "assets/shapes.h"
#include "core/limits.h"
#include "files/files.h"
#include "image/cube_lut.h"

namespace airlight {
namespace {

bool showsTexture(const Fog& fog) { return fog.kind == FogKind::Volume && !fog.file.empty() && !fog.hidden; }

Bitmap loadBitmap(const std::filesystem::path& file, TextureContent content) {
    const std::string bytes = readFile(file, limits::assetFileBytes);
    return located({.file = file}, [&] {
        return decodeBitmap({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}, content);
    });
}

}  // namespace

Assets::Assets() : library_(std::make_shared<AssetLibrary>()) {}

std::shared_ptr<const void> AssetLibrary::read(const Source& source) {
    if (const auto* whole = std::get_if<FileSource>(&source)) {
        switch (whole->kind) {
            case FileKind::Model: return std::make_shared<ModelAsset>(loadModel(whole->file));
            case FileKind::Image: return storeTexture(loadBitmap(whole->file, TextureContent::Color));
            case FileKind::DataImage: return storeTexture(loadBitmap(whole->file, TextureContent::Data));
            case FileKind::Profile: return std::make_shared<LightProfile>(loadIes(whole->file));
            case FileKind::Panorama: return std::make_shared<Panorama>(loadPanorama(whole->file));
            case FileKind::Weather: return std::make_shared<almanac::Weather>(almanac::loadWeather(whole->file));
            case FileKind::Lut: return std::make_shared<ColorLut>(loadCube(whole->file));
        }
    }
    if (const auto* volume = std::get_if<VolumeSource>(&source))
        return std::make_shared<DensityGrid>(loadVolume(*volume));
    return std::make_shared<HeightField>(loadHeightField(std::get<TerrainSource>(source)));
}

std::vector<AssetLibrary::Source> AssetLibrary::sourcesOf(const Scene& scene) {
    std::vector<Source> sources;
    const auto add = [&](FileKind kind, const std::filesystem::path& file) {
        const Source source = FileSource{kind, file};
        if (!file.empty() && std::ranges::count(sources, source) == 0) sources.push_back(source);
    };
    const auto addTextures = [&](const auto& material) {
        const auto files = textureFilesOf(material);
        for (std::size_t slot = 0; slot < files.size(); ++slot) add(imageKindOf(contentOf(slot)), *files.at(slot));
    };
    for (const Model& model : scene.models) {
        add(FileKind::Model, model.file);
        std::ranges::for_each(model.materials, addTextures);
    }
    for (const Shape& shape : scene.shapes) addTextures(shape.material);
    for (const Light& light : scene.lights) add(FileKind::Profile, light.ies);
    if (scene.sky.model == SkyModel::Hdri) add(FileKind::Panorama, scene.sky.file);
    if (scene.place) add(FileKind::Weather, scene.place->weather);
    add(FileKind::Lut, scene.exposure.lut);
    for (const Fog& fog : scene.fogs) {
        if (showsTexture(fog)) sources.emplace_back(VolumeSource::of(fog, scene.render.frame));
    }
    if (scene.terrain && !scene.terrain->hidden) {
        sources.emplace_back(TerrainSource::of(*scene.terrain));
        add(FileKind::Image, scene.terrain->image);
    }
    return sources;
}

std::shared_ptr<const void> AssetLibrary::find(const Source& source) {
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find(entries_, source, &Entry::source);
    return known == entries_.end() ? nullptr : known->asset;
}

std::shared_ptr<const void> AssetLibrary::fetch(const Source& source) {
    if (std::shared_ptr<const void> known = find(source)) return known;
    std::shared_ptr<const void> asset = read(source);
    const std::scoped_lock lock(mutex_);
    // Another thread may have read it meanwhile.
    const auto known = std::ranges::find(entries_, source, &Entry::source);
    return known != entries_.end() ? known->asset : entries_.emplace_back(source, asset).asset;
}

std::shared_ptr<const ModelAsset> AssetLibrary::model(const std::filesystem::path& file) {
    return std::static_pointer_cast<const ModelAsset>(fetch(FileSource{FileKind::Model, file}));
}

std::shared_ptr<const ColorLut> AssetLibrary::lut(const Exposure& exposure) {
    return exposure.lut.empty()
               ? nullptr
               : std::static_pointer_cast<const ColorLut>(fetch(FileSource{FileKind::Lut, exposure.lut}));
}

bool plays(const Model& model, const ModelAsset& asset) { return asset.animator && model.animation != "none"; }

std::shared_ptr<const ModelAsset> AssetLibrary::posed(const Model& placed) {
    std::shared_ptr<const ModelAsset> rest = model(placed.file);
    if (!rest->animator && !placed.animation.empty() && placed.animation != "none")
        reject("it has no animations to play");
    if (!plays(placed, *rest)) return rest;
    const decltype(Pose::inputs) inputs{rest, placed.animation, placed.animationStart};
    std::unique_lock lock(mutex_);
    if (const auto known = std::ranges::find(poses_, inputs, &Pose::inputs); known != poses_.end()) {
        std::rotate(poses_.begin(), known, known + 1);
        return poses_.front().asset;
    }
    lock.unlock();
    auto moved = std::make_shared<ModelAsset>(*rest);
    rest->animator->pose(*moved, placed.animation, placed.animationStart);
    lock.lock();
    constexpr std::size_t posesPerFile = 3;
    poses_.push_front({inputs, moved});
    poses_.resize(std::min(poses_.size(), posesPerFile * entries_.size()));
    return moved;
}

std::shared_ptr<const almanac::Weather> AssetLibrary::weather(const Scene& scene) {
    if (!scene.place || scene.place->weather.empty()) return nullptr;
    return std::static_pointer_cast<const almanac::Weather>(fetch(FileSource{FileKind::Weather, scene.place->weather}));
}

std::shared_ptr<const HeightField> AssetLibrary::heightField(const Terrain& terrain) {
    return std::static_pointer_cast<const HeightField>(fetch(TerrainSource::of(terrain)));
}

std::shared_ptr<const Bitmap> AssetLibrary::image(const std::filesystem::path& file, TextureContent content) {
    return std::static_pointer_cast<const Bitmap>(fetch(FileSource{imageKindOf(content), file}));
}

std::shared_ptr<const LightProfile> AssetLibrary::profile(const std::filesystem::path& file) {
    return std::static_pointer_cast<const LightProfile>(fetch(FileSource{FileKind::Profile, file}));
}

std::shared_ptr<const Panorama> AssetLibrary::panorama(const std::filesystem::path& file) {
    return std::static_pointer_cast<const Panorama>(fetch(FileSource{FileKind::Panorama, file}));
}

std::shared_ptr<const Mesh> AssetLibrary::shape(ShapeKind kind, Vec3 size, std::optional<Size> segments) {
    const Size cells = segments.value_or(smoothSegments(kind));
    const std::tuple key{kind, size.x, size.y, size.z, cells.width, cells.height};
    const std::scoped_lock lock(mutex_);
    if (std::shared_ptr<const Mesh> known = shapes_[key].lock()) return known;
    std::erase_if(shapes_, [](const auto& entry) { return entry.second.expired(); });
    auto mesh = std::make_shared<const Mesh>(buildMesh(shapeTriangles(kind, size, cells)));
    shapes_[key] = mesh;
    return mesh;
}

PlacedFog AssetLibrary::place(const Fog& fog, const RenderSettings& clock) {
    if (!showsTexture(fog)) return PlacedFog(fog, nullptr, secondsOf(clock));
    const VolumeSource source = VolumeSource::of(fog, clock.frame);
    const auto texture = std::static_pointer_cast<const DensityGrid>(fetch(source));
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [&](const Entry& entry) {
        const auto* other = std::get_if<VolumeSource>(&entry.source);
        return other != nullptr && other->file == source.file && other->frame != source.frame;
    });
    return PlacedFog(fog, texture, secondsOf(clock));
}

void AssetLibrary::load(const Scene& scene) {
    for (const Source& source : sourcesOf(scene)) fetch(source);
}

bool AssetLibrary::holds(const Scene& scene) {
    return std::ranges::all_of(sourcesOf(scene), [&](const Source& source) { return find(source) != nullptr; });
}

void AssetLibrary::reload(const std::filesystem::path& file) {
    std::unique_lock lock(mutex_);
    std::vector<Entry> fresh = entries_;
    lock.unlock();
    std::erase_if(fresh, [&](const Entry& entry) {
        return std::visit([](const auto& source) { return source.file; }, entry.source) != file;
    });
    for (Entry& entry : fresh) entry.asset = read(entry.source);
    lock.lock();
    for (Entry& entry : entries_) {
        if (const auto again = std::ranges::find(fresh, entry.source, &Entry::source); again != fresh.end())
            entry = *again;
    }
    ++revision_;
}

void AssetLibrary::keepOnly(const Scene& scene) {
    const std::vector<Source> wanted = sourcesOf(scene);
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [&](const Entry& entry) { return std::ranges::count(wanted, entry.source) == 0; });
    poses_.clear();
}

std::vector<PlacedFog> placeFogs(const Scene& scene, AssetLibrary& library) {
    std::vector<PlacedFog> placed;
    for (const Fog& fog : scene.fogs) {
        if (!fog.hidden && fullExtinction(fog) > 0) placed.push_back(library.place(fog, scene.render));
    }
    std::erase_if(placed, [](const PlacedFog& fog) { return fog.texture && fog.texture->peak == 0; });
    return placed;
}

std::vector<std::filesystem::path> AssetLibrary::filesOf(const Scene& scene) {
    std::vector<std::filesystem::path> files;
    for (const Source& source : sourcesOf(scene)) {
        const auto* volume = std::get_if<VolumeSource>(&source);
        if (volume == nullptr || !volume->frame)
            files.push_back(std::visit([](const auto& each) { return each.file; }, source));
    }
    std::erase(files, std::filesystem::path());
    return files;
}

}  // namespace airlight
