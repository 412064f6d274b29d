#include "assets/library.h"

#include <algorithm>

#include "assets/shapes.h"
#include "core/files.h"
#include "core/limits.h"

namespace airlight {
namespace {

bool showsTexture(const Fog& fog) { return fog.kind == FogKind::Volume && !fog.file.empty() && !fog.hidden; }

Bitmap loadBitmap(const std::filesystem::path& file) {
    const std::string bytes = readFile(file, limits::assetFileBytes);
    return located({.file = file},
                   [&] { return decodeBitmap({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}); });
}

}  // namespace

std::shared_ptr<const void> AssetLibrary::read(const Source& source) {
    if (const auto* model = std::get_if<ModelSource>(&source))
        return std::make_shared<ModelAsset>(loadModel(model->file));
    if (const auto* image = std::get_if<ImageSource>(&source)) return std::make_shared<Bitmap>(loadBitmap(image->file));
    if (const auto* volume = std::get_if<VolumeSource>(&source))
        return std::make_shared<DensityGrid>(loadVolume(*volume));
    return std::make_shared<HeightField>(loadHeightField(std::get<TerrainSource>(source)));
}

std::vector<AssetLibrary::Source> AssetLibrary::sourcesOf(const Scene& scene) {
    std::vector<Source> sources;
    for (const Model& model : scene.models) sources.emplace_back(ModelSource{model.file});
    for (const Fog& fog : scene.fogs) {
        if (showsTexture(fog)) sources.emplace_back(VolumeSource::of(fog, scene.render.frame));
    }
    if (scene.terrain && !scene.terrain->hidden) {
        sources.emplace_back(TerrainSource::of(*scene.terrain));
        if (!scene.terrain->image.empty()) sources.emplace_back(ImageSource{scene.terrain->image});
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
    return known != entries_.end() ? known->asset : entries_.emplace_back(source, std::move(asset)).asset;
}

std::shared_ptr<const ModelAsset> AssetLibrary::model(const std::filesystem::path& file) {
    return std::static_pointer_cast<const ModelAsset>(fetch(ModelSource{file}));
}

std::shared_ptr<const HeightField> AssetLibrary::heightField(const Terrain& terrain) {
    return std::static_pointer_cast<const HeightField>(fetch(TerrainSource::of(terrain)));
}

std::shared_ptr<const Bitmap> AssetLibrary::image(const std::filesystem::path& file) {
    return std::static_pointer_cast<const Bitmap>(fetch(ImageSource{file}));
}

std::shared_ptr<const Mesh> AssetLibrary::shape(ShapeKind kind) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Mesh>& mesh = shapes_[kind];
    if (!mesh) mesh = std::make_shared<Mesh>(buildMesh(unitShape(kind)));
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
}

std::vector<PlacedFog> placeFogs(const Scene& scene, AssetLibrary& library) {
    std::vector<PlacedFog> placed;
    for (const Fog& fog : scene.fogs) {
        if (!fog.hidden && fullExtinction(fog) > 0) placed.push_back(library.place(fog, scene.render));
    }
    std::erase_if(placed, [](const PlacedFog& fog) { return fog.texture && fog.texture->peak == 0; });
    return placed;
}

std::vector<std::filesystem::path> filesOf(const Scene& scene) {
    std::vector<std::filesystem::path> files;
    for (const Model& model : scene.models) files.push_back(model.file);
    for (const Fog& fog : scene.fogs) {
        if (showsTexture(fog) && !VolumeSource::of(fog, 0).frame) files.push_back(fog.file);
    }
    if (scene.terrain) files.insert(files.end(), {scene.terrain->file, scene.terrain->image});
    std::erase(files, std::filesystem::path());
    return files;
}

}  // namespace airlight
