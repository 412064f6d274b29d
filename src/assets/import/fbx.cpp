// Autodesk FBX 7: checks a file and prepares it for assimp.
#include <algorithm>

#include "assets/import/assimp_scene.h"
#include "assets/import/fbx_records.h"
#include "assets/import/units.h"
#include "assets/import/words.h"
#include "core/limits.h"
#include "files/files.h"

namespace airlight::imported {
namespace {

// A property's name, type, label and flags come first.
constexpr std::size_t firstValue = 4;

class FbxPreparer {
public:
    FbxPreparer(FbxFile& file, ModelBuilder& builder) : file_(file), builder_(builder) {}

    Notes prepare() {
        FbxRecord *objects = file_.root.child("Objects"), *connections = file_.root.child("Connections");
        if (objects == nullptr || connections == nullptr) reject("it is cut short, or is no FBX file");
        readSettings();
        connect(objects->children, *connections);
        for (FbxRecord& object : objects->children) {
            if (object.name == "Model") noteModel(object);
            if (object.name == "Geometry") noteGeometry(object);
            if (object.name == "AnimationCurve") builder_.warn("animations are not played");
        }
        return std::move(notes_);
    }

private:
    FbxRecord* property(FbxRecord* object, std::string_view name) const {
        FbxRecord* list = object != nullptr ? object->child("Properties70") : nullptr;
        if (list == nullptr) return nullptr;
        const auto found =
            std::ranges::find(list->children, name, [&](const FbxRecord& entry) { return file_.text(entry, 0); });
        return found == list->children.end() ? nullptr : &*found;
    }

    double number(FbxRecord* object, std::string_view name, double unset) const {
        const FbxRecord* entry = property(object, name);
        return entry != nullptr ? file_.number(*entry, firstValue) : unset;
    }

    void readSettings() {
        FbxRecord* settings = file_.root.child("GlobalSettings");
        const double centimetres = number(settings, "UnitScaleFactor", 1);
        if (!(centimetres > 0 && centimetres < 1e12)) reject("its unit of {} cm is no length", centimetres);
        builder_.asset.metresPerUnit = centimetres / 100;
        const auto axis = [&](const std::string& name, int unset) {
            const double index = number(settings, name, unset);
            return Vec3(index == 0, index == 1, index == 2) * (number(settings, name + "Sign", 1) < 0 ? -1.0 : 1.0);
        };
        const Vec3 up = axis("UpAxis", 1);
        const glm::dmat3 axes = glm::transpose(glm::dmat3(axis("CoordAxis", 0), up, axis("FrontAxis", 2)));
        builder_.asset.uprighting = glm::determinant(axes) != 0 ? axes
                                                                : uprighting(up.z != 0   ? UpAxis::Z
                                                                             : up.x != 0 ? UpAxis::X
                                                                                         : UpAxis::Y);
    }

    void connect(std::vector<FbxRecord>& objects, const FbxRecord& connections) {
        // The last number stands for the root, whose id is 0.
        std::map<std::int64_t, std::size_t> numbers;
        for (std::size_t i = 0; i < objects.size(); ++i) numbers[file_.id(objects[i], 0)] = i;
        numbers[0] = objects.size();
        std::vector<std::vector<std::size_t>> children(objects.size() + 1);
        for (const FbxRecord& link : connections.children) {
            const auto child = numbers.find(file_.id(link, 1)), parent = numbers.find(file_.id(link, 2));
            if (child == numbers.end() || parent == numbers.end() || child->first == 0) continue;
            FbxRecord& part = objects[child->second];
            FbxRecord* whole = parent->first == 0 ? nullptr : &objects[parent->second];
            if (part.name == "NodeAttribute" && file_.text(part, 2) == "Camera") cameras_[whole] = &part;
            if (part.name == "Model" && file_.text(link, 0) == "OO" && (whole == nullptr || whole->name == "Model"))
                children[parent->second].push_back(child->second);
        }
        checkTree(children, [&](std::size_t i) { return file_.nameOf(objects.at(i)); });
    }

    ModelCamera cameraOf(FbxRecord* lens) const {
        // It looks along its own +X.
        ModelCamera camera{.transform = glm::dmat4(glm::dmat3(0, 0, 1, 0, 1, 0, -1, 0, 0))};
        const double aspect = number(lens, "AspectWidth", 320) / number(lens, "AspectHeight", 200);
        const double angle = glm::radians(number(lens, "FieldOfView", 40)), aperture = number(lens, "ApertureMode", 2);
        double tangent = std::tan(angle / 2) / (aperture == 1 ? aspect : 1);
        if (aperture == 0) tangent = std::tan(glm::radians(number(lens, "FieldOfViewY", 40)) / 2);
        // Film is measured in inches, and lenses in millimetres.
        if (aperture == 3) tangent = 12.7 * number(lens, "FilmWidth", 0.816) / aspect / number(lens, "FocalLength", 35);
        camera.fov = tangent > 0 ? glm::clamp(glm::degrees(2 * std::atan(tangent)), 0.01, 175.0) : 40;
        if (number(lens, "CameraProjectionType", 0) == 1)
            builder_.warn("orthographic cameras are shown in perspective");
        return camera;
    }

    void noteModel(FbxRecord& model) {
        Note note{.name = file_.nameOf(model), .hidden = number(&model, "Visibility", 1) == 0};
        if (FbxRecord* place = property(&model, "Lcl Translation")) {
            std::array<double, 3> position{};
            for (std::size_t k = 0; k < 3; ++k) position.at(k) = file_.number(*place, firstValue + k);
            note.offset = offsetFor(position);
            for (int k = 0; k < 3 && note.offset != Vec3(0); ++k)
                file_.setNumber(*place, firstValue + k, position.at(k) - note.offset[k]);
        }
        if (const auto lens = cameras_.find(&model); lens != cameras_.end()) note.camera = cameraOf(lens->second);
        file_.rename(model, notes_.add(std::move(note)));
    }

    void noteGeometry(FbxRecord& geometry) {
        const std::string_view kind = file_.text(geometry, 2);
        if (kind != "Mesh" && kind != "Shape" && kind != "Line")
            builder_.warn(fmt::format("its \"{}\" geometry cannot be shown", kind));
        FbxRecord* vertices = geometry.child(kind == "Line" ? "Points" : "Vertices");
        if (vertices == nullptr || kind == "Shape") return;
        std::vector<double> coordinates = file_.array(*vertices);
        const Vec3 offset = offsetFor(coordinates);
        const bool hasFaces = !coordinates.empty() && geometry.child("PolygonVertexIndex") != nullptr;
        file_.rename(geometry, notes_.add({.offset = offset, .expectsMesh = hasFaces}));
        if (offset == Vec3(0)) return;
        for (std::size_t i = 0; i < coordinates.size(); ++i) coordinates[i] -= offset[static_cast<int>(i % 3)];
        file_.setArray(*vertices, coordinates);
    }

    FbxFile& file_;
    ModelBuilder& builder_;
    Notes notes_;
    std::map<const FbxRecord*, FbxRecord*> cameras_;
};

std::pair<std::string, Notes> preparedFbx(ModelBuilder& builder) {
    const std::string bytes = withoutBom(readFile(builder.file, limits::assetFileBytes));
    FbxFile file(bytes);
    if (file.version > 0 && file.version < 7100) {
        throw Failure({.code = ErrorCode::Unsupported,
                       .message = fmt::format("FBX version {} is too old", file.version),
                       .remedy = "Export it as FBX 2011 or later"});
    }
    Notes notes = FbxPreparer(file, builder).prepare();
    return {file.write(), std::move(notes)};
}

}  // namespace

void readFbx(ModelBuilder& builder) {
    const auto [bytes, notes] = preparedFbx(builder);
    readThroughAssimp(bytes, Format::Fbx, notes, builder);
}

}  // namespace airlight::imported
