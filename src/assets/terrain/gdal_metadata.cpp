#include "assets/terrain/gdal_metadata.h"

#include <geotiff/xtiffio.h>

#include <algorithm>
#include <pugixml.hpp>

#include "assets/import/words.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight {
namespace {

/// libtiff keeps a tag that it does not know as a counted array. Another library in the program may have declared it.
template <class T>
std::span<const T> arrayTag(const TiffFile& tiff, std::uint32_t tag, TIFFDataType type) {
    const TIFFField* field = TIFFFindField(tiff.get(), tag, type);
    if (field == nullptr) return {};
    const T* values = nullptr;
    const auto counted = [&](auto count) {
        return TIFFGetField(tiff.get(), tag, &count, &values) != 0 ? std::span(values, count) : std::span<const T>();
    };
    if (TIFFFieldSetGetCountSize(field) == 4) return counted(std::uint32_t{0});
    if (TIFFFieldSetGetCountSize(field) == 2) return counted(std::uint16_t{0});
    if constexpr (std::is_same_v<T, char>) {
        if (TIFFGetField(tiff.get(), tag, &values) != 0) return std::string_view(values);
    }
    return {};
}

std::string textTag(const TiffFile& tiff, std::uint32_t tag) {
    const auto text = arrayTag<char>(tiff, tag, TIFF_ASCII);
    return {text.begin(), std::ranges::find(text, '\0')};
}

/// Least squares, over tie points of six numbers each: column, row, and a height; then x, y and z.
std::optional<glm::dmat3x2> fitToTiePoints(std::span<const double> ties) {
    glm::dmat3 normal(0);
    glm::dmat3x2 moments(0);
    for (std::size_t at = 0; at + 6 <= ties.size(); at += 6) {
        const Vec3 cell(ties[at], ties[at + 1], 1);
        normal += glm::outerProduct(cell, cell);
        moments += glm::outerProduct(Vec2(ties[at + 3], ties[at + 4]), cell);
    }
    if (ties.size() < 18 || !(glm::determinant(normal) > 1e-6)) return std::nullopt;
    return moments * glm::inverse(normal);
}

void readPlacementTags(const TiffFile& tiff, GdalMetadata& metadata) {
    const auto scale = arrayTag<double>(tiff, TIFFTAG_GEOPIXELSCALE, TIFF_DOUBLE);
    const auto ties = arrayTag<double>(tiff, TIFFTAG_GEOTIEPOINTS, TIFF_DOUBLE);
    const auto matrix = arrayTag<double>(tiff, TIFFTAG_GEOTRANSMATRIX, TIFF_DOUBLE);
    if (scale.size() >= 2 && scale[0] != 0 && scale[1] != 0) {
        // Writers that give a negative y scale still mean north to be up, and GDAL takes them so.
        const Vec2 cell(scale[0], -std::abs(scale[1]));
        const Vec2 corner = ties.size() >= 6 ? Vec2(ties[3], ties[4]) - (cell * Vec2(ties[0], ties[1])) : Vec2(0);
        metadata.geoTransform = glm::dmat3x2(cell.x, 0, 0, cell.y, corner.x, corner.y);
        if (scale.size() >= 3 && scale[2] != 0 && ties.size() >= 6)
            metadata.verticalTransform = Vec2(scale[2], ties[5] - (scale[2] * ties[2]));
    } else if (matrix.size() == 16) {
        metadata.geoTransform = glm::dmat3x2(matrix[0], matrix[4], matrix[1], matrix[5], matrix[3], matrix[7]);
    } else {
        metadata.geoTransform = fitToTiePoints(ties);
    }
}

/// The first that exists, in lower or upper case.
std::optional<std::filesystem::path> sidecarOf(const std::filesystem::path& stem,
                                               std::initializer_list<std::string> endings) {
    for (const std::string& ending : endings) {
        std::string upper = ending;
        for (char& letter : upper) letter = letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
        for (const std::string& name : {stem.string() + ending, stem.string() + upper}) {
            if (std::error_code error; std::filesystem::is_regular_file(name, error)) return name;
        }
    }
    return std::nullopt;
}

std::string textOfSidecar(const std::filesystem::path& file) {
    return imported::withoutBom(readFile(file, limits::sceneFileBytes));
}

/// Six numbers, by column, which place the middle of the first cell.
glm::dmat3x2 readWorldFile(const std::filesystem::path& file) {
    std::string text = textOfSidecar(file);
    // One number has a line to itself, so a comma is a decimal mark.
    std::ranges::replace(text, ',', '.');
    std::string_view rest = text;
    glm::dmat3x2 transform;
    for (int i = 0; i < 6; ++i) transform[i / 2][i % 2] = imported::takeNumber(rest);
    transform[2] -= (transform[0] + transform[1]) / 2.0;
    return transform;
}

void parseXml(pugi::xml_document& document, const std::string& text) {
    const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
    if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!parsed) reject("its GDAL metadata is damaged: {}", parsed.description());
}

void takeNumberOf(std::string_view text, std::optional<double>& number) {
    if (const std::optional<double> given = imported::numberIn(trimmed(text))) number = given;
}

void readBandItems(const std::string& xml, GdalMetadata& metadata) {
    pugi::xml_document document;
    parseXml(document, xml);
    for (const pugi::xml_node item : document.child("GDALMetadata").children("Item")) {
        if (item.attribute("sample").as_int(-1) != 0) continue;
        const std::string role = lowercase(item.attribute("role").value());
        if (role == "scale") takeNumberOf(item.child_value(), metadata.scale);
        if (role == "offset") takeNumberOf(item.child_value(), metadata.offset);
        if (role == "unittype") metadata.unit = item.child_value();
    }
}

/// What it gives replaces what the TIFF does.
void readAuxXml(const std::filesystem::path& file, GdalMetadata& metadata) {
    pugi::xml_document document;
    parseXml(document, textOfSidecar(file));
    const pugi::xml_node dataset = document.child("PAMDataset");
    metadata.crs.wkt = trimmed(dataset.child_value("SRS"));
    if (std::string list = dataset.child_value("GeoTransform"); !list.empty()) {
        std::ranges::replace(list, ',', ' ');
        std::string_view rest = list;
        const Vec3 x = imported::takeVector(rest), y = imported::takeVector(rest);
        metadata.geoTransform = glm::dmat3x2(x[1], y[1], x[2], y[2], x[0], y[0]);
    }
    const pugi::xml_node band = dataset.find_child_by_attribute("PAMRasterBand", "band", "1");
    takeNumberOf(band.child_value("NoDataValue"), metadata.noData);
    takeNumberOf(band.child_value("Scale"), metadata.scale);
    takeNumberOf(band.child_value("Offset"), metadata.offset);
    if (!band.child("UnitType").empty()) metadata.unit = band.child_value("UnitType");
}

}  // namespace

GdalMetadata readGdalMetadata(const TiffFile& tiff, const std::filesystem::path& file) {
    GdalMetadata metadata{.crs = {arrayTag<std::uint16_t>(tiff, TIFFTAG_GEOKEYDIRECTORY, TIFF_SHORT),
                                  arrayTag<double>(tiff, TIFFTAG_GEODOUBLEPARAMS, TIFF_DOUBLE),
                                  textTag(tiff, TIFFTAG_GEOASCIIPARAMS)}};
    readPlacementTags(tiff, metadata);
    takeNumberOf(textTag(tiff, TIFFTAG_GDAL_NODATA), metadata.noData);
    if (const std::string xml = textTag(tiff, TIFFTAG_GDAL_METADATA); !xml.empty()) readBandItems(xml, metadata);
    const auto world =
        sidecarOf(std::filesystem::path(file).replace_extension(), {".tfw", extensionOf(file) + "w", ".wld"});
    if (world && !metadata.geoTransform)
        metadata.geoTransform = located({.file = *world}, [&] { return readWorldFile(*world); });
    if (const auto aux = sidecarOf(file, {".aux.xml"})) located({.file = *aux}, [&] { readAuxXml(*aux, metadata); });
    return metadata;
}

}  // namespace airlight
