// Fog on photographs that have a depth map: in memory, or from files and folders.
#pragma once

#include <airlight/assets.h>
#include <airlight/device.h>
#include <airlight/farm.h>
#include <airlight/pixels.h>

#include <map>
#include <optional>

namespace airlight {

/// What a depth map's numbers are.
enum class DepthFormat {
    Metres,
    Millimetres,
    Kitti,       ///< 16-bit, metres x 256.
    Cityscapes,  ///< 16-bit, 256 x disparity + 1. Needs a camera with a baseline.
    Disparity,   ///< In pixels. Needs a camera with a baseline.
    Inverse,     ///< A monocular network's relative inverse depth. Needs `depthRange`.
    Carla,       ///< 8-bit RGB: R + 256 G + 65536 B spans 1,000 m, and the largest is sky.
};

/// "metres", "mm", "kitti", "cityscapes", "disparity", "inverse" or "carla".
Result<DepthFormat> parseDepthFormat(std::string_view name);

/// Where a depth map's distances are measured.
enum class DepthAlong {
    Axis,  ///< To the plane of the camera, as sensors and most renderers give it.
    Ray,   ///< To the camera itself, as Hypersim gives it.
};

/// Pixel centres lie at whole numbers.
struct PhotoCamera {
    double fx = 0, fy = 0;             ///< In pixels. An `fy` of 0 is `fx`.
    std::optional<double> cx{}, cy{};  ///< Unset is the middle.
    std::optional<Size> size{};        ///< Of the picture that these describe. Unset is the photograph's.
    std::optional<double> baseline{};  ///< Metres between the cameras of a stereo pair.
    std::optional<double> depthUnitsPerMetre{};
    std::optional<double> invalidDepth{};   ///< A stored value that means unknown, as 0 always does.
    std::vector<std::string> unreadKeys{};  ///< Of its file. Each fog with this camera names them in a warning.
};

/// Reads JSON with `fx`, `fy`, `cx` and `cy` or a 3x3 matrix, or as Cityscapes, RealSense or Open3D write it.
Result<PhotoCamera> loadPhotoCamera(const std::filesystem::path& file);

enum class PhotoBlend {
    Linear,   ///< Mixes light.
    Encoded,  ///< Mixes sRGB codes, as Foggy Cityscapes does.
};

/// How a photograph's values relate to light.
enum class PhotoTransfer {
    Auto,  ///< Integers are sRGB, and floats are linear.
    Srgb,
    Linear,
};

struct PhotoFogOptions {
    std::optional<double> visibility{};  ///< Metres. Needed, unless there is an `extinction` or a `scene`.
    std::optional<double> extinction{};  ///< Per metre.
    std::optional<Color> airlight{};     ///< Linear, where the photograph's white is 1. Unset is estimated.
    PhotoBlend blend = PhotoBlend::Linear;
    PhotoTransfer transfer = PhotoTransfer::Auto;
    bool guidedFilter = false;  ///< Smooths transmittance as Foggy Cityscapes does.

    std::optional<PhotoCamera> camera{};
    std::optional<double> fov{};  ///< Vertical, in degrees, if there is no camera.

    std::optional<DepthFormat> depthFormat{};
    std::optional<double> depthScale{};  ///< Stored units per metre; of Disparity, per pixel.
    std::optional<Vec2> depthRange{};    ///< The metres of the largest and of the smallest inverse depth.
    bool unknownIsSky = false;           ///< Takes all unknown depth as infinitely far, and fills none.

    /// Its fogs and lamps replace the even fog, and its camera is the photograph's pose. `visibility` and `extinction`
    /// are then those of its first fog.
    std::optional<Scene> scene{};
    std::optional<double> white{};  ///< With a scene, the cd/m2 of the photograph's white.

    bool layers = false;  ///< Also gives transmittance and the filled depth.

    DepthAlong depthAlong = DepthAlong::Axis;
    bool noSky = false;  ///< Nothing is infinitely far: all holes, and infinite depth, are filled from the surfaces.
    /// An estimated airlight is grey unless it was found far away. This takes the dark channel's pixel as it is.
    bool darkChannelAirlight = false;
};

struct Photo {
    PixelView color{};    ///< Grey, grey and alpha, RGB or RGBA.
    PixelView depth{};    ///< One channel, unless it is Carla's. 0 and NaN are unknown, and infinity is sky.
    PixelView skyMask{};  ///< Optional. Sky is where its first channel is not 0.
};

struct FoggedPhoto {
    Pixels pixels{};                     ///< Of the photograph's size, channels and type. Alpha is as it was.
    std::vector<float> transmittance{};  ///< RGB, with `layers`.
    std::vector<float> depth{};          ///< With `layers`: metres along the axis, filled; infinite for sky.
    Color airlight{};                    ///< As given or estimated. With a scene, its fog's mean.
    Warnings warnings{};
};

/// Keeps its buffers, and its device, from one photograph to the next. One thread may use it at a time.
/// Until it is given a scene it starts no thread and never touches Vulkan, so it is safe in a forked process.
class PhotoFogger {
public:
    explicit PhotoFogger(const Assets& assets = {}, const DeviceOptions& device = {});
    PhotoFogger(PhotoFogger&&) noexcept;
    PhotoFogger& operator=(PhotoFogger&&) noexcept;
    ~PhotoFogger();

    Result<FoggedPhoto> apply(const Photo& photo, const PhotoFogOptions& options);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// How a depth map or mask lies on a picture that has an EXIF orientation, if its own tag and its shape do not tell.
enum class MapOrientation {
    Auto,  ///< As its edges show. If they do not, the picture fails.
    Stored,
    Upright,
};

/// A picture and its files, or a folder of pictures and the folders of theirs.
struct PhotoBatch {
    std::filesystem::path input{};
    std::filesystem::path depth{};    ///< Empty is each EXR's own Z.
    std::filesystem::path camera{};   ///< Optional: one JSON for all, or a folder. Wins over `fog.camera`.
    std::filesystem::path skyMask{};  ///< Optional: one picture for all, or a folder.
    std::filesystem::path output{};
    PhotoFogOptions fog{};

    /// At most one of these three, in place of `fog.visibility`. A list gives an output for each of its values.
    std::vector<double> visibilities{};
    std::vector<double> extinctions{};
    std::optional<Vec2> visibilityRange{};  ///< Each picture draws one, evenly in its logarithm.
    std::uint64_t seed = 0;                 ///< With the picture's relative path, decides that draw.

    int threads = 0;  ///< 0 is one for each core.
    DeviceOptions device{};

    MapOrientation depthOrientation = MapOrientation::Auto;
    bool overwrite = false;  ///< Replaces files in the output folder that no earlier run made, or that were edited.

    /// More files not to write over, such as the scene's own.
    std::vector<std::filesystem::path> inputs{};

    Scheduler scheduler{};  ///< Gets a task for each picture that is not yet done, in place of the threads.
};

struct PhotoBatchReport {
    int written = 0, kept = 0;                   ///< Outputs that were made now, and by an earlier run.
    std::vector<std::filesystem::path> files{};  ///< The outputs of a single picture. A folder's are in `manifest`.
    std::filesystem::path manifest{};
    std::optional<Color> airlight{};     ///< Of a single picture.
    std::vector<Diagnostic> failures{};  ///< One for each picture of a folder that could not be done.
    Warnings warnings{};
    std::map<std::string, double> cpuSeconds{};  ///< Of each stage, over all pictures. The names may change.
};

/// A single picture's error is the result's. In a folder it goes into `failures`, and the rest go on.
/// Outputs that an earlier run made from the same files and options are kept. No input is ever overwritten.
/// A folder is refused if it holds other files of the outputs' names, or if another job is writing to it.
/// `progress` is called on the calling thread.
Result<PhotoBatchReport> fogPhotoFiles(const PhotoBatch& batch, const Assets& assets = {},
                                       const Progress& progress = {});

}  // namespace airlight
