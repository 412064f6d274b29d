#include <airlight/measure.h>
#include <airlight/scene_file.h>
#include <airlight/study.h>
#include <airlight/values.h>
#include <fmt/format.h>

#include "errors.h"
#include "file_names.h"
#include "output.h"

namespace airlight::cli {
namespace {

void checkOutputs(const Options& options, bool sunHours) {
    constexpr std::array<std::string_view, 6> formats{".png", ".jpg", ".jpeg", ".exr", ".csv", ".pdf"};
    for (const std::string& output : options.outputs) {
        Result<std::size_t> format = readChoice(extensionOf(output), formats, "format");
        if (!format) format.error().file = output;
        if (unwrap(format) > 2 && !sunHours) reject("a shadow sheet is a PNG or JPEG; for numbers, add --sun-hours");
    }
}

void warnOfMissingFonts(const Scene& scene, Console& console) {
    for (const Point& point : scene.points) {
        if (point.hidden || unwrap(canLabel(point.name))) continue;
        console.warn(
            {{.message = fmt::format("no font has all the letters of \"{}\", so its label has boxes", point.name),
              .remedy = "Install one, such as fonts-noto-cjk for Chinese, Japanese and Korean"}});
    }
}

void reportHours(const SunHours& study, const Options& options, const Console& console) {
    Json points = Json::array();
    std::string text = fmt::format("{}: {} day{}, {:.2f} hours a day in the open\n", fmt::join(options.outputs, ", "),
                                   study.days, study.days == 1 ? "" : "s", study.daylight);
    for (const PointDay& day : study.points) {
        points.push_back({{"name", day.point}, {"date", day.date}, {"hours", day.hours}, {"intervals", day.intervals}});
        text += fmt::format("{}  {}  {:5.2f} h ", day.point, day.date, day.hours);
        for (const auto& [from, until] : day.intervals)
            text += fmt::format(" {}-{}", from.substr(11, 5), until.substr(11, 5));
        text += '\n';
    }
    console.result(
        {{"outputs", options.outputs}, {"days", study.days}, {"daylight", study.daylight}, {"points", points}}, text,
        false);
}

}  // namespace

void runStudy(const Options& options, Console& console) {
    const StudyFlags& flags = options.study;
    const bool countsHours = flags.sunHours || flags.plane || flags.windows;
    checkOutputs(options, countsHours);
    PreparedScene prepared = prepareScene(options.scene, console, Angles::Ignored);
    for (const std::string& point : flags.points) addPoint(prepared.scene, point);
    if (flags.windows) {
        std::ranges::move(unwrap(windowsOf(prepared.scene, prepared.assets)),
                          std::back_inserter(prepared.scene.points));
    }
    StudyOptions study{.step = flags.step, .every = flags.every, .plane = flags.plane};
    for (const std::string& list : flags.dates) std::ranges::move(itemsOf(list), std::back_inserter(study.dates));
    for (const std::string& list : flags.times) std::ranges::move(itemsOf(list), std::back_inserter(study.times));
    constexpr std::array<std::string_view, 2> views{"plan", "camera"};
    if (flags.view) study.view = static_cast<StudyView>(unwrap(readChoice(*flags.view, views, "view")));
    if (options.scene.size) study.size = prepared.scene.render.size;

    ClaimedFiles files(options.outputs, inputsOf(options, prepared));
    warnOfMissingFonts(prepared.scene, console);
    std::optional<ProgressBar> bar(std::in_place, console, "Studying");
    const Progress progress = [&](double done) { return bar->update(done); };
    if (countsHours) {
        const SunHours hours = unwrap(sunHours(prepared.scene, study, prepared.assets, progress));
        for (const std::string& output : options.outputs) unwrap(files.outputs().write(hours, output));
        unwrap(files.outputs().commit());
        bar.reset();
        return reportHours(hours, options, console);
    }
    const Picture sheet = unwrap(shadowSheet(prepared.scene, study, prepared.assets, progress));
    files.save(sheet);
    bar.reset();
    console.result({{"outputs", options.outputs}, {"size", {sheet.size.width, sheet.size.height}}},
                   fmt::format("{}: {}x{}\n", fmt::join(options.outputs, ", "), sheet.size.width, sheet.size.height),
                   false);
}

}  // namespace airlight::cli
