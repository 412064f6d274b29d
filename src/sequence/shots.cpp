#include "sequence/shots.h"

#include <random>

#include "core/failure.h"
#include "image/picture_file.h"
#include "scene/scene_json.h"

namespace airlight {
namespace {

using wire::Json;

// An answer's first byte says what the rest is.
constexpr char fileMark = 'F';
constexpr char errorMark = 'E';

/// CBOR keeps every bit of a number, and every byte of a file's name.
std::string packed(const Json& json) {
    std::string bytes;
    Json::to_cbor(json, bytes);
    return bytes;
}

TakenShot encoded(const Still& still, const std::vector<std::string>& formats) {
    TakenShot shot{.warnings = still.warnings};
    for (const std::string& format : formats) shot.files.push_back(encodePicture(still.picture, format));
    return shot;
}

Json jsonOfShot(const TakenShot& shot) {
    Json json{{"files", Json::array()}, {"warnings", Json::array()}};
    for (const std::string& file : shot.files) json["files"].push_back(Json::binary({file.begin(), file.end()}));
    for (const Diagnostic& warning : shot.warnings) json["warnings"].push_back(wire::jsonOf(warning));
    return json;
}

TakenShot shotFrom(const Json& json) {
    TakenShot shot;
    for (const Json& file : json.at("files"))
        shot.files.emplace_back(file.get_binary().begin(), file.get_binary().end());
    for (const Json& warning : json.at("warnings")) shot.warnings.push_back(wire::diagnosticFrom(warning));
    return shot;
}

void takeHere(const Shots& shots, const Assets& assets, const std::function<void(double)>& progress) {
    StillMaker maker({}, assets, shots.device);
    for (std::size_t index = 0; index < shots.count; ++index) {
        const Scene scene = shots.sceneAt(index);
        maker.setScene(scene);
        Still still = maker.make(scene.render.frame, shots.content, [&](double share) {
            progress((static_cast<double>(index) + share) / static_cast<double>(shots.count));
            return true;
        });
        if (shots.retouch) shots.retouch(still.picture, scene);
        shots.keep(index, encoded(still, shots.formats));
    }
}

void takeOnFarm(const Shots& shots, const std::function<void(double)>& progress, const Farm& farm) {
    std::random_device dice;
    const std::string run = fmt::format("{:08x}{:08x}", dice(), dice());
    InputDigests inputs;
    double done = 0;
    Tasks tasks{.count = shots.count};
    tasks.taskAt = [&](std::size_t index) {
        const Scene scene = shots.sceneAt(index);
        return packed({{"version", version()},
                       {"run", run},
                       {"scene", wire::jsonOf(scene)},
                       {"inputs", inputs.of(scene)},
                       {"formats", shots.formats},
                       {"content", static_cast<int>(shots.content)},
                       {"device", shots.device.device},
                       {"rays", shots.device.rays},
                       {"tile", shots.device.tileSide},
                       {"retouch", shots.retouchName}});
    };
    tasks.idle = [&] { progress(done / static_cast<double>(shots.count)); };
    tasks.deliver = [&](std::size_t index, const std::string& answer) {
        const Json body = Json::from_cbor(answer.begin() + 1, answer.end());
        if (answer.front() == errorMark) {
            Diagnostic cause = wire::diagnosticFrom(body);
            cause.message = "on a worker: " + cause.message;
            throw Failure(cause);
        }
        shots.keep(index, shotFrom(body));
        ++done;
        tasks.idle();
    };
    farm(tasks);
}

}  // namespace

void takeShots(const Shots& shots, const Assets& assets, const std::function<void(double)>& progress,
               const Farm& farm) {
    if (shots.count == 0) return;
    farm ? takeOnFarm(shots, progress, farm) : takeHere(shots, assets, progress);
}

std::string ShotWorker::answer(std::string_view task) {
    const Result<std::string> file = capture([&] { return packed(jsonOfShot(take(task))); });
    return file ? fileMark + *file : errorMark + packed(wire::jsonOf(file.error()));
}

TakenShot ShotWorker::take(std::string_view task) {
    const Json order = Json::from_cbor(task.begin(), task.end());
    const auto text = [&](const char* name) { return order.at(name).get<std::string>(); };
    if (text("version") != version())
        fail(ErrorCode::Unsupported, "Airlight is version {} there, and {} here", version(), text("version"));
    // The files may have changed since the last run.
    if (text("run") != run_) {
        assets_ = {};
        inputs_ = {};
        DeviceOptions device{.device = text("device"), .tileSide = order.at("tile")};
        device.rays = order.at("rays");
        maker_ = std::make_unique<StillMaker>(Scene{}, assets_, device);
        run_ = text("run");
    }
    const Scene scene = wire::sceneFrom(order.at("scene"));
    Result<std::string> inputs = capture([&] { return inputs_.of(scene); });
    if (inputs != text("inputs")) {
        Diagnostic cause = inputs ? Diagnostic{.message = "the scene's files differ from these"} : inputs.error();
        cause.remedy = "Workers need the same files at the same paths";
        throw Failure(cause);
    }
    libraryOf(assets_).keepOnly(scene);
    maker_->setScene(scene);
    Still still = maker_->make(scene.render.frame, static_cast<PictureContent>(order.at("content").get<int>()), {});
    if (!text("retouch").empty()) {
        if (!retouch_) fail(ErrorCode::Unsupported, "it cannot draw the {}", text("retouch"));
        retouch_(text("retouch"), still.picture, scene, assets_);
    }
    return encoded(still, order.at("formats").get<std::vector<std::string>>());
}

}  // namespace airlight
