#include "scene_options.h"

#include <airlight/daylight.h>
#include <airlight/lights.h>
#include <airlight/scene_file.h>
#include <airlight/shots.h>
#include <airlight/values.h>
#include <fmt/ranges.h>

#include "errors.h"

namespace airlight::cli {
namespace {

void set(Scene& scene, const std::string& flag, const std::string& key, const std::string& value, Warnings& warnings) {
    if (Result<void> done = setKey(scene, key, value, warnings); !done) {
        done.error().key = flag;
        unwrap(done);
    }
}

/// Returns the keys.
std::vector<std::string> applySettings(Scene& scene, const std::vector<std::string>& settings, Warnings& warnings) {
    std::vector<std::string> keys;
    for (const std::string& setting : settings) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos) reject("--set {}: expected KEY=VALUE, as in sun.elevation=5", setting);
        std::string key = setting.substr(0, equals);
        std::string value = setting.substr(equals + 1);
        std::erase(key, ' ');
        value.erase(0, value.find_first_not_of(' '));
        set(scene, key, key, value, warnings);
        keys.push_back(key);
    }
    return keys;
}

/// The preset must fit the geometry and the place as --set will leave them.
void applyFittedPreset(PreparedScene& prepared, const SceneOptions& options, Warnings& warnings) {
    std::vector<std::string> geometric;
    std::ranges::copy_if(options.settings, std::back_inserter(geometric), [](const std::string& setting) {
        return setting.starts_with("model.") || setting.starts_with("shape.") || setting.starts_with("ground.") ||
               setting.starts_with("terrain.") || setting.starts_with("place.");
    });
    Warnings givenLater;
    applySettings(prepared.scene, geometric, givenLater);
    unwrap(validate(prepared.scene));
    unwrap(applyPreset(prepared.scene, options.preset.value_or(""), prepared.assets, warnings), "--preset");
    if (hasTime(prepared.scene)) {
        warnings.push_back({.message = "place.time keeps the sun and moon where they are, so only the air changes",
                            .key = "--preset"});
    }
}

void applySun(PreparedScene& prepared, const std::string& text, Warnings& warnings) {
    const std::vector<std::string> angles = componentsOf(text);
    if (angles.size() != 2) reject("--sun: expected AZIMUTH,ELEVATION, as in 120,15, but got \"{}\"", text);
    Scene parsed;
    set(parsed, "--sun", "sun.azimuth", angles[0], warnings);
    set(parsed, "--sun", "sun.elevation", angles[1], warnings);
    unwrap(aimSun(prepared.scene, anglesOf(*parsed.sun), prepared.assets));
}

}  // namespace

void applyFlags(PreparedScene& prepared, const SceneOptions& options, Warnings& warnings) {
    Scene& scene = prepared.scene;
    if (options.shots.size() > 1 || options.looks.size() > 1) reject("only render takes several shots or looks");
    for (const std::string& look : options.looks) scene = unwrap(withLook(scene, look), "--look");
    for (const std::string& shot : options.shots) scene = unwrap(withShot(scene, shot), "--shot");
    const auto shorthand = [&](const std::string& flag, const std::string& key,
                               const std::optional<std::string>& value) {
        if (value) set(scene, flag, key, *value, warnings);
    };
    shorthand("--size", "render.size", options.size);
    shorthand("--quality", "render.quality", options.quality);
    shorthand("--samples", "render.samples", options.samples);
    shorthand("--time-limit", "render.time_limit", options.timeLimit);
    shorthand("--noise-target", "render.noise_target", options.noiseTarget);
    if (options.denoise) scene.render.denoise = true;
    if (options.preset) applyFittedPreset(prepared, options, warnings);
    if (options.sun) applySun(prepared, *options.sun, warnings);
    const Scene before = scene;
    shorthand("--visibility", "fog.0.visibility", options.visibility);
    shorthand("--clouds", "cloud.0.cover", options.clouds);
    const std::vector<std::string> given = applySettings(scene, options.settings, warnings);
    unwrap(fitAdditions(scene, before, given, prepared.assets));
}

PreparedScene prepareScene(const SceneOptions& options, Console& console, Angles angles, const Assets& assets) {
    Warnings warnings;
    PreparedScene prepared{unwrap(loadScene(options.file, warnings)), assets};
    const Scene asLoaded = prepared.scene;
    applyFlags(prepared, options, warnings);
    if (angles == Angles::Ignored) followTime(prepared.scene);
    Result<SceneSummary> summary = checkScene(prepared.scene, prepared.assets, warnings);
    // These can be checked only once the scene's other files are read.
    const auto isAsLoaded = [&](const std::string& key) {
        return (key == "camera.name" && prepared.scene.camera.name == asLoaded.camera.name) ||
               (key.starts_with("place.") && prepared.scene.place == asLoaded.place) ||
               (key.starts_with("key.") && prepared.scene.keys == asLoaded.keys);
    };
    if (!summary && summary.error().file.empty() && isAsLoaded(summary.error().key)) {
        summary.error().file = options.file;
        summary.error().line = lineOfKey(options.file, summary.error().key);
    }
    prepared.summary = unwrap(summary);
    console.warn(warnings);
    return prepared;
}

void addPoint(Scene& scene, const std::string& text) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos) reject("--point: expected NAME=X,Y,Z, as in bench=2,0.5,-4, but got \"{}\"", text);
    const std::size_t index = scene.points.size();
    const auto set = [&](const char* key, const std::string& value) {
        Warnings none;
        Result<void> done = setKey(scene, fmt::format("point.{}.{}", index, key), value, none);
        if (!done) done.error().key = "--point";
        unwrap(done);
    };
    const std::vector<std::string> numbers = itemsOf(text.substr(equals + 1));
    const auto threeFrom = [&](std::size_t first) {
        return fmt::format("{}", fmt::join(std::span(numbers).subspan(first, 3), ","));
    };
    set("position", numbers.size() == 6 ? threeFrom(0) : text.substr(equals + 1));
    if (numbers.size() == 6) set("normal", threeFrom(3));
    scene.points.back().name = text.substr(0, equals);
}

}  // namespace airlight::cli
