#include "assets/terrain/crs.h"

#include <geotiff/geo_normalize.h>
#include <geotiff/geo_simpletags.h>
#include <geotiff/geo_tiffp.h>
#include <geotiff/geovalues.h>
#include <proj.h>

#include <clocale>
#include <cmath>
#include <memory>

#include "core/failure.h"
#include "platform.h"

namespace airlight {
namespace {

/// PROJ comes with libgeotiff, and brings some thirty libraries that would slow every start. scripts/bundle, setup.py
/// and cmake/Debian.cmake name the same file.
void* geoSymbol(const char* name) {
    static void* const library = platform::openLibrary("libgeotiff.so.5");
    void* symbol = library != nullptr ? platform::symbolIn(library, name) : nullptr;
    if (symbol != nullptr) return symbol;
    throw Failure({.code = ErrorCode::Unsupported,
                   .message = "its coordinates need libgeotiff.so.5 and PROJ, which cannot be loaded",
                   .remedy = "Install the package libgeotiff5"});
}

#define GEO(function) reinterpret_cast<decltype(&(function))>(geoSymbol(#function))

void ignoreGeoError(GTIF* /*keys*/, int /*level*/, const char* /*format*/, ...) {}

template <class T, class Release>
std::shared_ptr<T> owned(T* pointer, Release release) {
    return pointer != nullptr ? std::shared_ptr<T>(pointer, release) : nullptr;
}

/// A CRS, an operation or a part of one. Null where PROJ gave none.
using ProjObject = std::shared_ptr<PJ>;

ProjObject projObject(PJ* object) { return owned(object, GEO(proj_destroy)); }

class CrsReader {
public:
    explicit CrsReader(const CrsSource& source)
        : context_(owned(GEO(proj_context_create)(), GEO(proj_context_destroy))) {
        if (!context_) throw std::bad_alloc();
        GEO(proj_log_func)(context(), nullptr, [](void*, int, const char*) {});
        GEO(proj_context_set_enable_network)(context(), 0);
        if (GEO(proj_context_get_database_path)(context()) == nullptr) {
            throw Failure({.code = ErrorCode::Unsupported,
                           .message = "its coordinates need PROJ's proj.db, which is missing or of another version",
                           .remedy = "Install the package proj-data, and unset PROJ_DATA and PROJ_LIB"});
        }
        if (!source.directory.empty()) openKeys(source);
        if (!source.wkt.empty()) adopt(create(source.wkt));
        if (!horizontal_ && keys_) readHorizontalKeys();
        if (!units_.metresPerHeight && keys_) readVerticalKeys();
    }

    CrsUnits unitsAt(Vec2 place, Vec2 halfCell) {
        if (key(GTRasterTypeGeoKey) == RasterPixelIsPoint) place -= halfCell;
        if (horizontal_) units_.groundFromMap = jacobianAt(place);
        return units_;
    }

private:
    PJ_CONTEXT* context() const { return context_.get(); }

    ProjObject create(const std::string& text) const { return projObject(GEO(proj_create)(context(), text.c_str())); }

    ProjObject fromEpsg(int code) const {
        return code > 0 && code < KvUserDefined ? create(fmt::format("EPSG:{}", code)) : nullptr;
    }

    /// They are handed over as plain arrays, since libgeotiff's TIFF reader changes how the whole program opens TIFFs.
    void openKeys(const CrsSource& source) {
        tags_ = owned(GEO(ST_Create)(), GEO(ST_Destroy));
        const auto set = [&](int tag, int type, const void* data, std::size_t count) {
            if (count > 0) GEO(ST_SetKey)(tags_.get(), tag, static_cast<int>(count), type, const_cast<void*>(data));
        };
        const auto directory = source.directory;
        if (directory.size() < 4 || directory.size() < 4 * (directory[3] + std::size_t{1}))
            reject("its GeoTIFF keys are damaged");
        set(GTIFF_GEOKEYDIRECTORY, STT_SHORT, directory.data(), directory.size());
        set(GTIFF_DOUBLEPARAMS, STT_DOUBLE, source.doubles.data(), source.doubles.size());
        set(GTIFF_ASCIIPARAMS, STT_ASCII, source.ascii.c_str(), source.ascii.size() + 1);
        TIFFMethod methods{};
        GEO(GTIFSetSimpleTagsMethods)(&methods);
        keys_ = owned(GEO(GTIFNewWithMethodsEx)(tags_.get(), &methods, ignoreGeoError, nullptr), GEO(GTIFFree));
        if (!keys_) reject("its GeoTIFF keys are damaged");
        GEO(GTIFAttachPROJContext)(keys_.get(), context());
    }

    /// 0 if it is absent.
    int key(geokey_t name) const {
        unsigned short value = 0;
        if (keys_) GEO(GTIFKeyGetSHORT)(keys_.get(), name, &value, 0, 1);
        return value;
    }

    /// In metres or radians, and negative if the first axis points down.
    double axisUnitOf(const ProjObject& crs) const {
        const ProjObject axes = projObject(GEO(proj_crs_get_coordinate_system)(context(), crs.get()));
        double unit = 1;
        const char* direction = "";
        if (axes) {
            GEO(proj_cs_get_axis_info)
            (context(), axes.get(), 0, nullptr, nullptr, &direction, &unit, nullptr, nullptr, nullptr);
        }
        return std::string_view(direction) == "down" ? -unit : unit;
    }

    void adopt(const ProjObject& crs) {
        if (!crs) return;
        switch (GEO(proj_get_type)(crs.get())) {
            case PJ_TYPE_BOUND_CRS: return adopt(projObject(GEO(proj_get_source_crs)(context(), crs.get())));
            case PJ_TYPE_COMPOUND_CRS:
                for (const int part : {0, 1}) adopt(projObject(GEO(proj_crs_get_sub_crs)(context(), crs.get(), part)));
                break;
            case PJ_TYPE_VERTICAL_CRS:
                units_.metresPerHeight = axisUnitOf(crs);
                units_.hasVerticalCrs = true;
                break;
            case PJ_TYPE_PROJECTED_CRS:
                units_.isProjected = true;
                units_.metresPerUnit = axisUnitOf(horizontal_ = crs);
                break;
            case PJ_TYPE_GEOGRAPHIC_2D_CRS:
            case PJ_TYPE_GEOGRAPHIC_3D_CRS:
                units_.isGeographic = true;
                horizontal_ = crs;
                break;
            case PJ_TYPE_ENGINEERING_CRS: units_.metresPerUnit = axisUnitOf(crs); break;
            default: break;
        }
    }

    /// ArcGIS keeps what the keys cannot say as text in a citation.
    ProjObject citedCrs() const {
        constexpr std::string_view lead = "ESRI PE String = ";
        std::string citation(4096, '\0');
        GEO(GTIFKeyGetASCII)(keys_.get(), PCSCitationGeoKey, citation.data(), static_cast<int>(citation.size()));
        return citation.starts_with(lead) ? create(citation.substr(lead.size())) : nullptr;
    }

    ProjObject userDefinedCrs(GTIFDefn& definition) const {
        // It prints numbers with the locale's decimal mark.
        static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
        const locale_t usual = uselocale(plain);
        const auto text = owned(GEO(GTIFGetProj4Defn)(&definition), GEO(GTIFFreeMemory));
        uselocale(usual);
        return text ? create(fmt::format("{} +type=crs", text.get())) : nullptr;
    }

    void readHorizontalKeys() {
        const auto definition = owned(GEO(GTIFAllocDefn)(), GEO(GTIFFreeDefn));
        if (!definition) throw std::bad_alloc();
        if (GEO(GTIFGetDefn)(keys_.get(), definition.get()) == 0) return;
        const bool geographic = definition->Model == ModelTypeGeographic;
        adopt(fromEpsg(key(geographic ? GeographicTypeGeoKey : ProjectedCSTypeGeoKey)));
        if (!horizontal_) adopt(citedCrs());
        if (!horizontal_ && (geographic || definition->Model == ModelTypeProjected)) {
            adopt(userDefinedCrs(*definition));
            if (!horizontal_ && geographic) adopt(fromEpsg(GCS_WGS_84));
            if (geographic && definition->UOMAngleInDegrees > 0) crsPerMapUnit_ = definition->UOMAngleInDegrees;
        }
        if (geographic || units_.isGeographic) return;
        units_.isProjected = units_.isProjected || definition->Model == ModelTypeProjected;
        // A file's own unit replaces that of its EPSG code.
        if (key(ProjLinearUnitsGeoKey) == 0 || !(definition->UOMLengthInMeters > 0)) return;
        crsPerMapUnit_ = definition->UOMLengthInMeters / units_.metresPerUnit.value_or(1);
        units_.metresPerUnit = definition->UOMLengthInMeters;
    }

    void readVerticalKeys() {
        if (const ProjObject crs = fromEpsg(key(VerticalCSTypeGeoKey));
            crs && GEO(proj_get_type)(crs.get()) == PJ_TYPE_VERTICAL_CRS) {
            adopt(crs);
        }
        units_.hasVerticalCrs = key(VerticalCSTypeGeoKey) != 0 || key(VerticalUnitsGeoKey) != 0;
        double metres = 0;
        const int unit = key(VerticalUnitsGeoKey);
        if (unit == 0 || GEO(GTIFGetUOMLengthInfoEx)(context(), unit, nullptr, &metres) == 0 || !(metres > 0)) return;
        // Surveys in feet often give the code of their datum's CRS in metres, and then their own unit.
        if (std::abs(units_.metresPerHeight.value_or(1)) == 1)
            units_.metresPerHeight = metres * units_.metresPerHeight.value_or(1);
    }

    /// By central differences, through Earth-centred coordinates, which have no seam at a pole or the date line.
    std::optional<glm::dmat2> jacobianAt(Vec2 place) const {
        const ProjObject geodetic = projObject(GEO(proj_crs_get_geodetic_crs)(context(), horizontal_.get()));
        const ProjObject ellipsoid = projObject(GEO(proj_get_ellipsoid)(context(), horizontal_.get()));
        if (!geodetic || !ellipsoid) return std::nullopt;
        ProjObject inverse = projObject(
            GEO(proj_create_crs_to_crs_from_pj)(context(), horizontal_.get(), geodetic.get(), nullptr, nullptr));
        if (inverse) inverse = projObject(GEO(proj_normalize_for_visualization)(context(), inverse.get()));
        if (!inverse) return std::nullopt;
        double major = 0, minor = 0;
        GEO(proj_ellipsoid_get_parameters)(context(), ellipsoid.get(), &major, &minor, nullptr, nullptr);
        const double radians = axisUnitOf(geodetic);
        const auto anglesAt = [&](Vec2 point) {
            const PJ_COORD found =
                GEO(proj_trans)(inverse.get(), PJ_FWD, {{point.x * crsPerMapUnit_, point.y * crsPerMapUnit_, 0, 0}});
            return Vec2(found.v[0], found.v[1]) * radians;
        };
        const auto upAt = [](Vec2 angles) {
            return Vec3(std::cos(angles.y) * Vec2(std::cos(angles.x), std::sin(angles.x)), std::sin(angles.y));
        };
        const auto pointAt = [&](Vec2 point) {
            const Vec3 radii(major, major, minor);
            return radii * glm::normalize(radii * upAt(anglesAt(point)));
        };
        const Vec2 centre = anglesAt(place);
        if (!(std::abs(centre.y) <= (pi / 2) + 1e-9)) return std::nullopt;
        const Vec3 east(-std::sin(centre.x), std::cos(centre.x), 0);
        const Vec3 north = glm::cross(upAt(centre), east);
        const double step = units_.metresPerUnit ? 100 / *units_.metresPerUnit : 1e-3;
        const auto along = [&](Vec2 axis) {
            const Vec3 change = (pointAt(place + (step * axis)) - pointAt(place - (step * axis))) / (2 * step);
            return Vec2(glm::dot(change, east), glm::dot(change, north));
        };
        const glm::dmat2 jacobian(along({1, 0}), along({0, 1}));
        return std::isnormal(glm::determinant(jacobian)) ? std::optional(jacobian) : std::nullopt;
    }

    std::shared_ptr<PJ_CONTEXT> context_;
    std::shared_ptr<ST_TIFF> tags_;
    std::shared_ptr<GTIF> keys_;
    ProjObject horizontal_;
    double crsPerMapUnit_ = 1;
    CrsUnits units_;
};

}  // namespace

CrsUnits crsUnitsAt(const CrsSource& source, Vec2 place, Vec2 halfCell) {
    if (source.directory.empty() && source.wkt.empty()) return {};
    return CrsReader(source).unitsAt(place, halfCell);
}

Vec2 metresOfDegrees(Vec2 degrees, double latitude) {
    constexpr double equatorRadius = 6378137;
    constexpr double eccentricitySquared = 0.00669438;
    const double flattened = 1 - (eccentricitySquared * std::pow(std::sin(glm::radians(latitude)), 2));
    return glm::radians(degrees) * equatorRadius / std::sqrt(flattened) *
           Vec2(std::cos(glm::radians(latitude)), (1 - eccentricitySquared) / flattened);
}

}  // namespace airlight
