#include <airlight/export.h>
#include <airlight/values.h>

#include <fmt/core.h>

#include "errors.h"
#include "output.h"

namespace airlight::cli {

void runExport(const Options& options, Console& console) {
    constexpr std::array<std::string_view, 4> names{"unreal", "unity", "godot", "blender"};
    ExportOptions wanted{.skyWidth = options.skyWidth, .device = deviceOptionsOf(options)};
    for (const std::string& name : options.engines)
        wanted.engines.push_back(static_cast<Engine>(unwrap(readChoice(name, names, "engine"))));
    const PreparedScene prepared = prepareScene(options.scene, console);
    wanted.inputs = inputsOf(options, prepared);
    ExportReport done;
    {
        ProgressBar bar(console, "Exporting");
        done = unwrap(exportScene(prepared.scene, options.output, wanted, prepared.assets,
                                  [&](double share) { return bar.update(share); }));
    }
    console.warn(done.warnings);
    std::string text;
    for (const std::filesystem::path& file : done.files) text += file.string() + "\n";
    if (!done.notCarriedOver.empty()) text += "\nNot carried over:\n";
    for (const std::string& note : done.notCarriedOver) text += fmt::format("  {}\n", note);
    console.result({{"files", done.files}, {"not_carried_over", done.notCarriedOver}}, text, false);
}

}  // namespace airlight::cli
