#include <airlight/assets.h>
#include <geotiff/geokeys.h>
#include <geotiff/geovalues.h>
#include <geotiff/xtiffio.h>
#include <gmock/gmock.h>

#include <map>

#include "assets/terrain/terrain.h"
#include "core/failure.h"
#include "support/process.h"

namespace airlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// 100 cells a side. Its samples rise from 100, by 1 along a row and by 2 down a column.
class GeoTiff : public testing::Test {
protected:
    void centreOn(Vec2 place, double cell) {
        doubles[TIFFTAG_GEOPIXELSCALE] = {cell, cell, 0};
        doubles[TIFFTAG_GEOTIEPOINTS] = {50.5, 50.5, 0, place.x, place.y, 0};
    }

    void project(int epsg, Vec2 place, double cell) {
        keys = {{GTModelTypeGeoKey, ModelTypeProjected}, {ProjectedCSTypeGeoKey, epsg}};
        centreOn(place, cell);
    }

    void transform(Vec2 alongRow, Vec2 downColumn) {
        doubles = {{TIFFTAG_GEOTRANSMATRIX,
                    {alongRow.x, downColumn.x, 0, 5e5, alongRow.y, downColumn.y, 0, 5e6, 0, 0, 0, 0, 0, 0, 0, 1}}};
    }

    std::vector<std::uint16_t> keyDirectory() {
        std::map<int, std::array<int, 3>> entries;
        for (const auto& [key, value] : keys) entries[key] = {0, 1, value};
        doubles.erase(TIFFTAG_GEODOUBLEPARAMS);
        for (const auto& [key, value] : realKeys) {
            std::vector<double>& values = doubles[TIFFTAG_GEODOUBLEPARAMS];
            entries[key] = {TIFFTAG_GEODOUBLEPARAMS, 1, static_cast<int>(values.size())};
            values.push_back(value);
        }
        if (const auto cited = texts.find(TIFFTAG_GEOASCIIPARAMS); cited != texts.end())
            entries[PCSCitationGeoKey] = {TIFFTAG_GEOASCIIPARAMS, static_cast<int>(cited->second.size()), 0};
        std::vector<std::uint16_t> directory{1, 1, 1, static_cast<std::uint16_t>(entries.size())};
        for (const auto& [key, entry] : entries) {
            directory.push_back(key);
            directory.insert(directory.end(), entry.begin(), entry.end());
        }
        return directory;
    }

    fs::path write() {
        TIFF* tiff = TIFFOpen((folder / "a.tif").c_str(), "w");
        static std::string name = "GeoTIFF";
        const auto declare = [&](std::uint32_t tag, TIFFDataType type) {
            const TIFFFieldInfo field{
                tag, -1, -1, type, FIELD_CUSTOM, 1, static_cast<unsigned char>(type != TIFF_ASCII), name.data()};
            TIFFMergeFieldInfo(tiff, &field, 1);
            return tag;
        };
        const std::vector<std::uint16_t> directory = keyDirectory();
        if (!keys.empty()) {
            TIFFSetField(tiff, declare(TIFFTAG_GEOKEYDIRECTORY, TIFF_SHORT), int{4 * (directory[3] + 1)},
                         directory.data());
        }
        for (const auto& [tag, values] : doubles)
            TIFFSetField(tiff, declare(tag, TIFF_DOUBLE), static_cast<int>(values.size()), values.data());
        for (const auto& [tag, text] : texts) TIFFSetField(tiff, declare(tag, TIFF_ASCII), text.c_str());
        const auto begin = [&](int bits, int photometric) {
            for (const int tag : {TIFFTAG_IMAGEWIDTH, TIFFTAG_IMAGELENGTH}) TIFFSetField(tiff, tag, 101);
            TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, bits);
            TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, photometric);
            TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 1);
        };
        begin(16, PHOTOMETRIC_MINISBLACK);
        for (int y = 0; y <= 100; ++y) {
            std::vector<std::uint16_t> row;
            for (int x = 0; x <= 100; ++x) row.push_back(pitted && x == 50 && y == 50 ? 7 : 100 + x + (2 * y));
            if (y != absentRow) TIFFWriteEncodedStrip(tiff, y, row.data(), 202);
        }
        if (masked) {
            TIFFWriteDirectory(tiff);
            TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_MASK);
            begin(1, PHOTOMETRIC_MASK);
            for (int y = 0; y <= 100; ++y) {
                std::vector<std::uint8_t> row(13, 0xFF);
                if (y == 50) row[6] = 0xDF;
                TIFFWriteEncodedStrip(tiff, y, row.data(), 13);
            }
        }
        TIFFClose(tiff);
        return folder / "a.tif";
    }

    PlacedTerrain land() { return {{}, std::make_shared<HeightField>(loadHeightField({write()}))}; }

    void expectExtent(Vec2 metres, double tolerance) {
        const Vec3 size = land().bounds.size();
        EXPECT_NEAR(size.x, metres.x, tolerance);
        EXPECT_NEAR(size.z, metres.y, tolerance);
    }

    std::vector<std::string> warnings() {
        std::vector<std::string> texts;
        const PlacedTerrain terrain = land();
        for (const Diagnostic& warning : terrain.field->warnings) texts.push_back(describe(warning));
        return texts;
    }

    ScratchFolder folder;
    std::map<int, int> keys;
    std::map<int, double> realKeys;
    std::map<int, std::vector<double>> doubles;
    std::map<int, std::string> texts;
    bool pitted = false, masked = false;
    int absentRow = -1;
};

constexpr double surveyFoot = 1200.0 / 3937;

// Web Mercator's y at 60 N. There a degree is 55,800 m wide and 111,412 m high, and on the map 111,319 and twice that.
constexpr double mercator60 = 8399737.9;
const Vec2 extentAt60 = 2000.0 * Vec2(55800, 111412.3 / 2) / 111319.5;

TEST_F(GeoTiff, AProjectionsScaleIsTakenOut) {
    project(3857, {1e6, mercator60}, 20);
    expectExtent(extentAt60, 0.1);
    EXPECT_THAT(warnings(), IsEmpty());

    keys = {{GTModelTypeGeoKey, KvUserDefined}};
    texts[TIFFTAG_GEOASCIIPARAMS] =
        R"(ESRI PE String = PROJCS["WGS_1984_Web_Mercator_Auxiliary_Sphere",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",)"
        R"(SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],)"
        R"(PROJECTION["Mercator_Auxiliary_Sphere"],PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],)"
        R"(PARAMETER["Central_Meridian",0.0],PARAMETER["Standard_Parallel_1",0.0],)"
        R"(PARAMETER["Auxiliary_Sphere_Type",0.0],UNIT["Meter",1.0]]|)";
    expectExtent(extentAt60, 0.1);
}

TEST_F(GeoTiff, AProjectionMayBeSpelledOutInKeys) {
    project(KvUserDefined, {0, 0}, 20);
    keys.insert({{GeographicTypeGeoKey, GCS_WGS_84},
                 {ProjCoordTransGeoKey, CT_TransverseMercator},
                 {ProjLinearUnitsGeoKey, Linear_Meter}});
    realKeys = {{ProjScaleAtNatOriginGeoKey, 0.8}};
    expectExtent(Vec2(2500), 0.1);
}

TEST_F(GeoTiff, SurveyGridsKeepTheirOwnUnits) {
    project(32633, {7e5, 5e6}, 30);
    expectExtent(Vec2(3000), 1e-6);
    project(2229, {6.48e6, 1.84e6}, 30);
    keys[VerticalCSTypeGeoKey] = 6360;
    expectExtent(Vec2(3000 * surveyFoot), 1e-6);
    EXPECT_NEAR(land().bounds.high.y, 400 * surveyFoot, 1e-4);
    EXPECT_THAT(warnings(), IsEmpty());
    keys[VerticalCSTypeGeoKey] = 5703;
    EXPECT_EQ(land().bounds.high.y, 400);
    keys[VerticalUnitsGeoKey] = Linear_Foot;
    EXPECT_NEAR(land().bounds.high.y, 400 * 0.3048, 1e-4);
}

TEST_F(GeoTiff, HeightsWithNoUnitTakeTheMapsAndSaySo) {
    project(2229, {6.48e6, 1.84e6}, 30);
    EXPECT_NEAR(land().bounds.high.y, 400 * surveyFoot, 1e-4);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("no unit")));
}

TEST_F(GeoTiff, AnglesMayBeDegreesOrGradsAndCrossTheDateLine) {
    keys = {{GTModelTypeGeoKey, ModelTypeGeographic}, {GeographicTypeGeoKey, 4326}};
    centreOn({180, 60}, 0.001);
    expectExtent({5580, 11141.2}, 0.2);
    keys[GeographicTypeGeoKey] = 4807;
    centreOn({0, 60 / 0.9}, 0.001 / 0.9);
    expectExtent({5580, 11141.2}, 1.5);
    centreOn({0, 5e6}, 30);
    EXPECT_THAT(capture([&] { return land(); }).error().message, HasSubstr("not on the globe"));
}

TEST_F(GeoTiff, ScaleOffsetAndUnitGiveMetres) {
    project(32633, {5e5, 5e6}, 30);
    doubles[TIFFTAG_GEOPIXELSCALE][2] = 2;
    doubles[TIFFTAG_GEOTIEPOINTS][5] = 50;
    EXPECT_EQ(land().bounds.high.y, 400) << "a z scale counts only with a vertical CRS";
    keys[VerticalCSTypeGeoKey] = 5703;
    EXPECT_EQ(land().bounds.high.y, 850);
    texts[TIFFTAG_GDAL_METADATA] = R"(<GDALMetadata><Item name="OFFSET" sample="0" role="offset">1000</Item>
        <Item name="SCALE" sample="0" role="scale">0.5</Item><Item name="SCALE" sample="1" role="scale">9</Item>
        <Item name="UNITTYPE" sample="0" role="unittype">Feet</Item></GDALMetadata>)";
    EXPECT_NEAR(land().bounds.high.y, 1200 * 0.3048, 1e-4);
    texts.clear();
    keys[VerticalCSTypeGeoKey] = 5715;
    EXPECT_EQ(land().bounds.low.y, -850) << "depths";
}

TEST_F(GeoTiff, MirroredAndTurnedGridsLieWithNorthUp) {
    project(32633, {}, 0);
    transform({10, 0}, {0, 20});
    expectExtent({1000, 2000}, 1e-6);
    EXPECT_NEAR(land().heightAt(-500, 1000), 100, 0.01);
    EXPECT_NEAR(land().heightAt(-500, -1000), 300, 0.01);
    transform({0, -10}, {20, 0});
    expectExtent({2000, 1000}, 1e-6);
    EXPECT_NEAR(land().heightAt(1000, -500), 300, 0.01);
    transform({8, 6}, {6, -8});
    expectExtent(Vec2(1400), 1e-6);
    EXPECT_NEAR(land().heightAt(30 * 8, -30 * 6), 250 + 30, 0.05);
    doubles = {
        {TIFFTAG_GEOTIEPOINTS, {0, 0, 0, 5e5, 5e6, 0, 10, 0, 0, 500080, 5000060, 0, 0, 10, 0, 500060, 4999920, 0}}};
    EXPECT_NEAR(land().heightAt(30 * 6, 30 * 8), 250 + 60, 0.05);
}

TEST_F(GeoTiff, AMapWhoseTopIsFarFromNorthSaysWhereNorthIs) {
    project(3413, {1.5e6, -1.5e6}, 30);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("place.north = -45.0")));
    for (const double north : {0, -45}) {
        Warnings heard;
        unwrap(checkScene({.terrain = Terrain{.file = write()}, .place = Place{.north = north}}, {}, heard));
        EXPECT_EQ(
            std::ranges::any_of(heard, [](const Diagnostic& each) { return each.message.starts_with("true north"); }),
            north == 0);
    }
}

TEST_F(GeoTiff, VoidsMayBeAValueAMaskOrAbsent) {
    centreOn({}, 30);
    pitted = true;
    EXPECT_NEAR(land().heightAt(0, 0), 7, 0.01);
    masked = true;
    EXPECT_NEAR(land().heightAt(0, 0), 250, 0.01);
    masked = false;
    texts[TIFFTAG_GDAL_NODATA] = "7";
    absentRow = 25;
    EXPECT_NEAR(land().heightAt(0, 0), 250, 0.01);
    EXPECT_NEAR(land().heightAt(0, -750), 200, 0.01);
}

TEST_F(GeoTiff, FilesBesideItCount) {
    folder.write("a.TFW", "20,0\r\n0\r\n0\r\n-40\r\n0\r\n8401737.9\r\n");
    expectExtent({2000, 4000}, 1e-6);
    folder.write("a.tif.aux.xml", R"(<PAMDataset><SRS>EPSG:3857</SRS>
        <PAMRasterBand band="1"><Scale>2</Scale></PAMRasterBand></PAMDataset>)");
    expectExtent(extentAt60 * Vec2(1, 2), 0.1);
    EXPECT_EQ(land().bounds.high.y, 800);
}

TEST_F(GeoTiff, WhatCannotBeKnownIsSaid) {
    project(31, {0, 0}, 30);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("projection is unknown")));
    keys.clear();
    centreOn({10, 60}, 0.001);
    expectExtent({5580, 11141.2}, 0.2);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("taken as degrees")));
}

TEST_F(GeoTiff, ProjIsLoadedOnlyWhenNeededAndPrintsNothing) {
    EXPECT_THAT(runProgram({"ldd", AIRLIGHT_COMMAND}, folder.path).out,
                testing::AllOf(HasSubstr("libtiff"), testing::Not(HasSubstr("libproj"))));
    project(31, {0, 0}, 30);
    write();
    folder.write("a.toml", "terrain = {file = \"a.tif\"}");
    const Finished checked = runProgram({AIRLIGHT_COMMAND, "check", "a.toml"}, folder.path);
    EXPECT_EQ(checked.status, 0);
    EXPECT_EQ(std::ranges::count(checked.err, '\n'), 1) << checked.err;
}

}  // namespace
}  // namespace airlight::test
