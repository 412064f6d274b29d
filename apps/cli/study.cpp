#include <airlight/scene_file.h>
#include <airlight/study.h>
#include <fmt/format.h>

#include "commands.h"
#include "core/failure.h"
#include "core/files.h"
#include "core/text.h"

namespace airlight::cli {
namespace {

void addPoint(Scene& scene, const std::string& text) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos) reject("--point: expected NAME=X,Y,Z, as in bench=2,0.5,-4, but got \"{}\"", text);
    Warnings none;
    Result<void> set =
        setKey(scene, fmt::format("point.{}.position", scene.points.size()), text.substr(equals + 1), none);
    if (!set) set.error().key = "--point";
    unwrap(set);
    scene.points.back().name = text.substr(0, equals);
}

void checkOutputs(const StudyFlags& flags, bool sunHours) {
    constexpr std::array<std::string_view, 5> formats{".png", ".jpg", ".jpeg", ".exr", ".csv"};
    for (const std::string& output : flags.outputs) {
        const std::size_t format =
            located({.file = output}, [&] { return chooseName(extensionOf(output), formats, "format"); });
        if (format > 2 && !sunHours) reject("a shadow sheet is a PNG or JPEG; for numbers, add --sun-hours");
        requireWritable(output);
    }
}

void reportHours(const SunHours& study, const StudyFlags& flags, const Console& console) {
    Json points = Json::array();
    std::string text = fmt::format("{}: {} day{}, {:.2f} hours a day in the open\n", fmt::join(flags.outputs, ", "),
                                   study.days, study.days == 1 ? "" : "s", study.daylight);
    for (const PointDay& day : study.points) {
        points.push_back({{"name", day.point}, {"date", day.date}, {"hours", day.hours}, {"intervals", day.intervals}});
        text += fmt::format("{}  {}  {:5.2f} h ", day.point, day.date, day.hours);
        for (const auto& [from, until] : day.intervals)
            text += fmt::format(" {}-{}", from.substr(11, 5), until.substr(11, 5));
        text += '\n';
    }
    console.result({{"outputs", flags.outputs}, {"days", study.days}, {"daylight", study.daylight}, {"points", points}},
                   text, false);
}

}  // namespace

void runStudy(const Options& options, Console& console) {
    const StudyFlags& flags = options.study;
    const bool countsHours = flags.sunHours || flags.plane;
    checkOutputs(flags, countsHours);
    PreparedScene prepared = prepareScene(options.scene, console, Angles::Ignored);
    for (const std::string& point : flags.points) addPoint(prepared.scene, point);
    StudyOptions study{.step = flags.step, .every = flags.every, .plane = flags.plane};
    for (const std::string& list : flags.dates) std::ranges::move(itemsOf(list), std::back_inserter(study.dates));
    for (const std::string& list : flags.times) std::ranges::move(itemsOf(list), std::back_inserter(study.times));
    constexpr std::array<std::string_view, 2> views{"plan", "camera"};
    if (flags.view) study.view = static_cast<StudyView>(chooseName(*flags.view, views, "view"));
    if (options.scene.size) study.size = prepared.scene.render.size;

    std::optional<ProgressBar> bar(std::in_place, console, "Studying");
    const Progress progress = [&](double done) { return bar->update(done); };
    if (countsHours) {
        const SunHours hours = unwrap(sunHours(prepared.scene, study, prepared.assets, progress));
        for (const std::string& output : flags.outputs) unwrap(saveSunHours(hours, output));
        bar.reset();
        return reportHours(hours, flags, console);
    }
    const Picture sheet = unwrap(shadowSheet(prepared.scene, study, prepared.assets, progress));
    for (const std::string& output : flags.outputs) unwrap(savePicture(sheet, output));
    bar.reset();
    console.result({{"outputs", flags.outputs}, {"size", {sheet.size.width, sheet.size.height}}},
                   fmt::format("{}: {}x{}\n", fmt::join(flags.outputs, ", "), sheet.size.width, sheet.size.height),
                   false);
}

}  // namespace airlight::cli
