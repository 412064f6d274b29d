#include <airlight/daylight.h>
#include <airlight/loaded_scene.h>

#include <algorithm>
#include <ctime>
#include <numeric>

#include "errors.h"
#include "output.h"
#include "platform.h"

namespace airlight::cli {
namespace {

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double cpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double peakMebibytes() { return static_cast<double>(platform::peakMemoryBytes()) / (1 << 20); }

/// Out to 10 degrees each way, in steps of a half.
double swingAt(int frame) { return 10 - std::abs(std::fmod((0.5 * frame) + 10, 40) - 20); }

/// Turns and moves whatever view the scene resolves to.
class CameraPath {
public:
    explicit CameraPath(const LoadedScene& loaded) {
        const Size size = loaded.moment().render.size;
        start_ = unwrap(loaded.viewpoint(static_cast<double>(size.width) / size.height));
    }

    Camera at(int frame, const Options& options) const {
        Viewpoint turned = start_;
        if (options.orbit) turned.basis = rotationFromDegrees({0, -swingAt(frame), 0}) * start_.basis;
        turned.position += options.flight * frame * start_.forward();
        return cameraOf(turned, 1);
    }

private:
    Viewpoint start_;
};

Vec3& positionNamed(Scene& scene, const std::string& name) {
    Vec3* found = nullptr;
    const auto search = [&](auto& list, const char* table) {
        for (std::size_t i = 0; i < list.size(); ++i) {
            if (name == fmt::format("{}.{}", table, i)) found = &list[i].position;
        }
    };
    search(scene.shapes, "shape");
    search(scene.models, "model");
    search(scene.lights, "light");
    if (found == nullptr) {
        const auto counted = [](std::size_t count, const char* noun) {
            return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
        };
        reject("--move {}: the scene has {}, {} and {}, each counted from 0, as in shape.0", name,
               counted(scene.shapes.size(), "shape"), counted(scene.models.size(), "model"),
               counted(scene.lights.size(), "light"));
    }
    return *found;
}

void step(Scene& scene, const std::string& keyAndAmount) {
    const std::size_t equals = keyAndAmount.find('=');
    const std::string key = keyAndAmount.substr(0, equals);
    const std::optional<double> amount =
        parseNumber(keyAndAmount.substr(std::min(equals, keyAndAmount.size() - 1) + 1));
    if (!amount) reject("--step {}: give a key and a number, as in fog.0.visibility=2", keyAndAmount);
    const Value value = unwrap(getValue(scene, key));
    if (!std::holds_alternative<double>(value))
        throw Failure({.message = "--step needs a key that holds one number", .key = key});
    unwrap(setValue(scene, key, std::get<double>(value) + *amount));
}

void edit(Scene& scene, const Options& options) {
    for (const std::string& name : options.moved) positionNamed(scene, name).x += 0.02;
    for (const std::string& keyAndAmount : options.stepped) step(scene, keyAndAmount);
}

class Timings {
public:
    void time(Renderer& renderer, const Scene& scene, PictureContent content) {
        const auto start = std::chrono::steady_clock::now();
        const double cpuStart = cpuSeconds();
        unwrap(renderer.setScene(scene, content));
        std::vector<double> sums(passes_.size());
        // A frame in `final` is a whole still.
        do {
            for (const PassTime& pass : unwrap(renderer.refine())) {
                const auto index = static_cast<std::size_t>(std::ranges::find(names_, pass.name) - names_.begin());
                if (index == names_.size()) names_.push_back(pass.name);
                sums.resize(names_.size());
                sums[index] += 1000 * pass.seconds;
            }
        } while (scene.render.quality == Quality::Final && renderer.samplesDone() < renderer.samplesWanted());
        wall_.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        cpu_.push_back(cpuSeconds() - cpuStart);
        device_.push_back(std::accumulate(sums.begin(), sums.end(), 0.0));
        passes_.resize(sums.size());
        for (std::size_t i = 0; i < sums.size(); ++i) passes_[i].push_back(sums[i]);
    }

    void report(const Console& console, const DeviceInfo& device, Size size) const {
        std::string text = fmt::format(
            "{}, {}x{}, median of {} frames\n"
            "frame            {:9.3f} ms\nslowest frame    {:9.3f} ms\nCPU              {:9.3f} s\ndevice           "
            "{:9.3f} ms\n",
            device.name, size.width, size.height, wall_.size(), median(wall_), std::ranges::max(wall_), median(cpu_),
            median(device_));
        Json passes = Json::object();
        for (std::size_t i = 0; i < names_.size(); ++i) {
            passes[names_[i]] = median(passes_[i]);
            text += fmt::format("  {:<15}{:9.3f} ms\n", names_[i], median(passes_[i]));
        }
        console.result({{"device", device.name},
                        {"size", {size.width, size.height}},
                        {"frames", wall_.size()},
                        {"frame_ms", median(wall_)},
                        {"slowest_frame_ms", std::ranges::max(wall_)},
                        {"each_frame_ms", wall_},
                        {"frame_cpu_s", median(cpu_)},
                        {"device_ms", median(device_)},
                        {"pass_ms", passes},
                        {"peak_memory_mib", peakMebibytes()}},
                       text + fmt::format("peak memory      {:9.0f} MiB\n", peakMebibytes()), true);
    }

private:
    std::vector<double> wall_, cpu_, device_;
    std::vector<std::string> names_;
    std::vector<std::vector<double>> passes_;
};

}  // namespace

void runBench(const Options& options, Console& console) {
    const PictureContent content = contentWanted(options);
    SceneOptions sceneOptions = options.scene;
    if (!sceneOptions.quality) sceneOptions.quality = "realtime";
    PreparedScene prepared = prepareScene(sceneOptions, console);
    ClaimedFiles files(options.outputs, inputsOf(options, prepared));
    Renderer renderer = unwrap(Renderer::create(deviceOptionsOf(options), prepared.assets));
    // The loaded scene is let go, so that it does not count as the renderer's memory.
    const auto [sun, path] = [&] {
        const LoadedScene loaded = unwrap(LoadedScene::create(prepared.scene, prepared.assets));
        prepared.scene = loaded.moment();
        return std::pair(anglesOf(loaded.sun()), CameraPath(loaded));
    }();

    // Bad names are found before any work.
    Scene tried = prepared.scene;
    edit(tried, options);

    // One frame goes untimed, to compile shaders and upload meshes.
    unwrap(renderer.setScene(prepared.scene, content));
    unwrap(renderer.refine());
    Timings timings;
    {
        ProgressBar bar(console, "Timing");
        for (int frame = 1; frame <= options.frames; ++frame) {
            if (!bar.update((frame - 1.0) / options.frames)) fail(ErrorCode::Cancelled, "the benchmark was cancelled");
            unwrap(aimSun(prepared.scene, {std::fmod(sun.azimuth + frame, 360), sun.elevation}, prepared.assets));
            if (options.orbit || options.flight != 0) prepared.scene.camera = path.at(frame, options);
            edit(prepared.scene, options);
            timings.time(renderer, prepared.scene, content);
        }
    }
    if (!options.outputs.empty()) files.save(unwrap(renderer.picture()));
    timings.report(console, renderer.device(), prepared.scene.render.size);
}

}  // namespace airlight::cli
