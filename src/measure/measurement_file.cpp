#include "measure/measurement_file.h"
#include "core/failure.h"
#include "core/text.h"
#include "files/files.h"
#include "image/encoding.h"
#include "image/picture_file.h"
#include "measure/quantities.h"
#include "measure/sheet.h"

namespace airlight {

namespace {

enum class MeasurementFormat : std::uint8_t { Pdf, Csv, Exr, Png, Jpg, Jpeg };

MeasurementFormat measurementFormatOf(const std::filesystem::path& file) {
    constexpr std::array<std::string_view, 6> extensions{".pdf", ".csv", ".exr", ".png", ".jpg", ".jpeg"};
    return located({.file = file},
                   [&] { return static_cast<MeasurementFormat>(chooseName(extensionOf(file), extensions, "format")); });
}

std::string tableOf(const Measurement& measurement) {
    const std::vector<daylight::Quantity> columns = daylight::columnsOf(measurement.metric);
    const Measurement* before = measurement.before.get();
    // The mark tells spreadsheets that the names are UTF-8.
    std::string table = "\xEF\xBB\xBFname,x,y,z,normal_x,normal_y,normal_z";
    for (const daylight::Quantity& column : columns) table += fmt::format(",{}", column.key);
    for (const daylight::Quantity& column : before != nullptr ? columns : decltype(columns)())
        table += fmt::format(",{}_before", column.key);
    table += "\r\n";
    const auto addRows = [&](const std::vector<Reading>& now, const std::vector<Reading>* then) {
        for (std::size_t i = 0; i < now.size(); ++i) {
            const Vec3 at = now[i].position, normal = now[i].normal + 0.0;
            table += fmt::format("{},{:.3f},{:.3f},{:.3f},{:.3f},{:.3f},{:.3f}", csvCellOf(now[i].name), at.x, at.y,
                                 at.z, normal.x, normal.y, normal.z);
            for (const daylight::Quantity& column : columns) table += fmt::format(",{:.6g}", now[i].*column.value);
            for (std::size_t k = 0; then != nullptr && k < columns.size(); ++k)
                table += fmt::format(",{:.6g}", (*then)[i].*columns[k].value);
            table += "\r\n";
        }
    };
    addRows(measurement.points, before != nullptr ? &before->points : nullptr);
    for (std::size_t i = 0; i < measurement.grids.size(); ++i)
        addRows(measurement.grids[i].readings, before != nullptr ? &before->grids[i].readings : nullptr);
    return table;
}

std::string tableOf(const Glare& glare, const Glare* before) {
    std::string table = before != nullptr ? "figure,value,before\r\n" : "figure,value\r\n";
    for (std::size_t i = 0; i < glare.figures.size(); ++i) {
        table += fmt::format("{},{:.6g}{}\r\n", glare.figures[i].key, glare.figures[i].value,
                             before != nullptr ? fmt::format(",{:.6g}", before->figures[i].value) : "");
    }
    return table;
}

/// The grids lie one under another. With none, the points make one row.
std::string exrOf(const Measurement& measurement) {
    if (const std::optional<Glare>& glare = measurement.glare)
        return encodeExr({glare->side, glare->side}, {{glare->luminance, "", "Y"}});
    std::vector<Grid> grids = measurement.grids;
    if (grids.empty()) {
        grids.push_back({.cells = {static_cast<int>(measurement.points.size()), 1}, .readings = measurement.points});
        for (int i = 0; i < grids[0].cells.width; ++i) grids[0].readings[i].column = i;
    }
    Size size{0, 0};
    for (const Grid& grid : grids) size = {std::max(size.width, grid.cells.width), size.height + grid.cells.height};

    const std::vector<daylight::Quantity> columns = daylight::columnsOf(measurement.metric);
    const std::size_t pixels = static_cast<std::size_t>(size.width) * size.height;
    std::vector<std::vector<float>> values(columns.size(), std::vector<float>(pixels, NAN));
    std::vector<float> positions(3 * pixels, NAN);
    std::size_t top = 0;
    for (const Grid& grid : grids) {
        for (const Reading& reading : grid.readings) {
            const std::size_t pixel = ((top + reading.row) * size.width) + reading.column;
            for (std::size_t k = 0; k < columns.size(); ++k)
                values[k][pixel] = static_cast<float>(reading.*columns[k].value);
            std::copy_n(&reading.position.x, 3, &positions[3 * pixel]);
        }
        top += grid.cells.height;
    }
    std::vector<ExrLayer> layers{{positions, "position.", "XYZ"}};
    for (std::size_t k = 0; k < columns.size(); ++k)
        layers.push_back({values[k], k == 0 ? "" : columns[k].key + std::string("."), "Y"});
    return encodeExr(size, layers, ExrUnits::Relative);
}

}  // namespace

void writeMeasurement(Outputs& outputs, const Measurement& measurement, const std::filesystem::path& file) {
    if (measurement.points.empty() && measurement.grids.empty() && !measurement.glare)
        reject("the measurement is empty");
    switch (measurementFormatOf(file)) {
        case MeasurementFormat::Pdf:
            return outputs.write(file, encodePdf(daylight::sheetOf(measurement), measurement.title));
        case MeasurementFormat::Csv:
            return outputs.write(
                file, measurement.glare
                          ? tableOf(*measurement.glare, measurement.before ? &*measurement.before->glare : nullptr)
                          : tableOf(measurement));
        case MeasurementFormat::Exr: return outputs.write(file, exrOf(measurement));
        default: return writePicture(outputs, pictureOf(daylight::sheetOf(measurement)), file);
    }
}

Result<void> checkMeasurementFile(const std::filesystem::path& file) {
    return capture([&] { measurementFormatOf(file); });
}

Result<void> saveMeasurement(const Measurement& measurement, const std::filesystem::path& file) {
    return capture([&] {
        Outputs outputs;
        writeMeasurement(outputs, measurement, file);
        outputs.commit();
    });
}

}  // namespace airlight
