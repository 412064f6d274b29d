#include <fmt/core.h>

#include "commands.h"

namespace airlight::cli {

void runCheck(const Options& options, Console& console) {
    const SceneSummary summary = prepareScene(options.scene, console).summary;
    const auto list = [](Vec3 v) { return Json{v.x, v.y, v.z}; };
    const Vec3 size = summary.high - summary.low;
    console.result({{"file", options.scene.file},
                    {"triangles", summary.triangles},
                    {"instances", summary.instances},
                    {"materials", summary.materials},
                    {"lamps", summary.lamps},
                    {"fogs", summary.fogs},
                    {"bounds", {{"low", list(summary.low)}, {"high", list(summary.high)}}}},
                   fmt::format("{}: valid. Triangles {}, lamps {}, fogs {}; {:.4g} x {:.4g} x {:.4g} m, "
                               "from ({:.6g}, {:.6g}, {:.6g})\n",
                               options.scene.file, summary.triangles, summary.lamps, summary.fogs, size.x, size.y,
                               size.z, summary.low.x, summary.low.y, summary.low.z),
                   false);
}

}  // namespace airlight::cli
