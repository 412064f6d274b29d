#include "study/hours_file.h"

#include <cmath>

#include "core/failure.h"
#include "core/text.h"
#include "files/files.h"
#include "image/encoding.h"
#include "image/pages.h"
#include "image/picture_file.h"

namespace airlight {
namespace {

std::string pointTable(const SunHours& study) {
    // The mark tells spreadsheets that the names are UTF-8.
    std::string table = "\xEF\xBB\xBFpoint,date,hours,sunlit\r\n";
    for (const PointDay& day : study.points) {
        std::string spans;
        for (const auto& [from, until] : day.intervals)
            spans += fmt::format("{}{}-{}", spans.empty() ? "" : " ", from.substr(11, 5), until.substr(11, 5));
        table += fmt::format("{},{},{:.2f},{}\r\n", csvCellOf(day.point), day.date, day.hours, spans);
    }
    return table;
}

std::string pixelTable(const SunHours& study) {
    std::string table = "column,row,x,y,z,hours\r\n";
    for (std::size_t i = 0; i < study.hours.size(); ++i) {
        if (std::isnan(study.hours[i])) continue;
        const float* at = &study.position[3 * i];
        table += fmt::format("{},{},{:.3f},{:.3f},{:.3f},{:.2f}\r\n", i % study.size.width, i / study.size.width, at[0],
                             at[1], at[2], study.hours[i]);
    }
    return table;
}

}  // namespace

void writeSunHours(Outputs& outputs, const SunHours& study, const std::filesystem::path& file) {
    const std::string extension = extensionOf(file);
    if (extension == ".csv") return outputs.write(file, study.points.empty() ? pixelTable(study) : pointTable(study));
    if (extension == ".pdf") return outputs.write(file, encodePdf(study.chart));
    if (extension != ".exr") return writePicture(outputs, study.chart, file);
    outputs.write(file, encodeExr(study.size, {{study.hours, "", "Y"}, {study.position, "position.", "XYZ"}}));
}

Result<void> saveSunHours(const SunHours& study, const std::filesystem::path& file) {
    return capture([&] {
        Outputs outputs;
        writeSunHours(outputs, study, file);
        outputs.commit();
    });
}

}  // namespace airlight
