// Keeps what was loaded, so that an edit reads no file again. Any thread may use it.
#pragma once

#include <airlight/assets.h>

#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <variant>

#include "almanac/weather.h"
#include "assets/model.h"
#include "assets/terrain/terrain.h"
#include "assets/volume/volume_file.h"
#include "optics/fog_density.h"
#include "optics/grade.h"
#include "optics/light_profile.h"
#include "optics/panorama.h"

namespace airlight {

class AssetLibrary {
public:
    std::shared_ptr<const ModelAsset> model(const std::filesystem::path& file);

    /// At its `animationStart`. The last few poses are kept.
    std::shared_ptr<const ModelAsset> posed(const Model& placed);

    /// Null if the scene names no weather file.
    std::shared_ptr<const almanac::Weather> weather(const Scene& scene);

    std::shared_ptr<const Mesh> shape(ShapeKind kind, Vec3 size = Vec3(1), std::optional<Size> segments = {});
    std::shared_ptr<const LightProfile> profile(const std::filesystem::path& file);
    std::shared_ptr<const Panorama> panorama(const std::filesystem::path& file);

    /// Null if it names none.
    std::shared_ptr<const ColorLut> lut(const Exposure& exposure);
    std::shared_ptr<const HeightField> heightField(const Terrain& terrain);
    std::shared_ptr<const Bitmap> image(const std::filesystem::path& file,
                                        TextureContent content = TextureContent::Color);

    /// Of a sequence, only the latest frame is kept.
    PlacedFog place(const Fog& fog, const RenderSettings& clock);

    /// Loads all that `scene` shows, and its hidden models.
    void load(const Scene& scene);

    /// Whether load() has nothing to do.
    bool holds(const Scene& scene);

    /// Reads a file again. After a failure what was loaded stays.
    void reload(const std::filesystem::path& file);

    /// Every file that a scene shows, sequences aside.
    static std::vector<std::filesystem::path> filesOf(const Scene& scene);

    /// Counts reloads.
    int revision() const { return revision_; }

    /// Drops what `scene` does not name.
    void keepOnly(const Scene& scene);

private:
    enum class FileKind : std::uint8_t { Model, Image, DataImage, Profile, Panorama, Weather, Lut };
    struct FileSource {
        FileKind kind;
        std::filesystem::path file;
        bool operator==(const FileSource&) const = default;
    };
    using Source = std::variant<FileSource, VolumeSource, TerrainSource>;
    struct Entry {
        Source source;
        std::shared_ptr<const void> asset;
    };

    struct Pose {
        std::tuple<std::shared_ptr<const ModelAsset>, std::string, double> inputs;
        std::shared_ptr<const ModelAsset> asset;
    };

    static FileKind imageKindOf(TextureContent content) {
        return content == TextureContent::Color ? FileKind::Image : FileKind::DataImage;
    }
    static std::vector<Source> sourcesOf(const Scene& scene);
    static std::shared_ptr<const void> read(const Source& source);
    std::shared_ptr<const void> find(const Source& source);
    std::shared_ptr<const void> fetch(const Source& source);

    std::mutex mutex_;
    std::atomic<int> revision_ = 0;
    std::vector<Entry> entries_;
    std::deque<Pose> poses_;
    std::map<std::tuple<ShapeKind, double, double, double, int, int>, std::weak_ptr<const Mesh>> shapes_;
};

inline AssetLibrary& libraryOf(const Assets& assets) { return *assets.library_; }

/// Whether a model shows an animation.
bool plays(const Model& model, const ModelAsset& asset);

/// The fogs that show, at the scene's frame.
std::vector<PlacedFog> placeFogs(const Scene& scene, AssetLibrary& library);

}  // namespace airlight
