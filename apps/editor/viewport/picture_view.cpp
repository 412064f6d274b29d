#include "viewport/picture_view.h"

#include <airlight/daylight.h>

#include <airlight/keyframes.h>
#include <cmath>

#include "document/keying.h"
#include "document/scene_edits.h"
#include "document/solo.h"
#include "viewport/guides.h"
#include "viewport/handles.h"
#include "viewport/outlines.h"
#include "viewport/pass_times.h"

namespace airlight::editor {
namespace {

double aspectOf(Size size) { return static_cast<double>(size.width) / size.height; }

/// A viewport narrower than the output still shows all of its width.
double wideningFor(Size output, QSize viewport) {
    return glm::max(aspectOf(output) * viewport.height() / viewport.width(), 1.0);
}

Viewpoint widened(Viewpoint view, double factor) {
    view.fov = tidy(glm::degrees(2 * std::atan(factor * std::tan(glm::radians(view.fov) / 2))), 100);
    view.height *= factor;
    return view;
}

}  // namespace

PictureView::PictureView(Document& document, const DeviceOptions& device)
    : document_(document), loop_(device, document.assets()), reference_(document.assets()) {
    document_.follow(&Document::opened, this, [this] {
        meteredEv100_.reset();
        models_ = document_.scene().models;
        steer({});
        compareWith({}, {});
        section_.reset();
        solo_.clear();
        startFromCamera();
        restedAt_ = cameraInView();
        Q_EMIT settled(true);
    });
    document_.follow(&Document::changed, this, &PictureView::followUnits);
    document_.follow(&Document::changed, this, &PictureView::refresh);
    document_.follow(&Document::gestureChanged, this, &PictureView::refresh);
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &PictureView::rest);
    connect(&loop_, &RenderLoop::drewSidePicture, this, [this](const QString& name, const QImage& image) {
        if (name != "comparison") return;
        comparison_.image = image;
        Q_EMIT changed();
    });
    connect(&loop_, &RenderLoop::failed, &document_, &Document::failed);
    connect(&reference_, &ReferenceView::failed, &document_, &Document::refused);
    connect(&reference_, &ReferenceView::changed, this, &PictureView::changed);
    connect(&loop_, &RenderLoop::drew, this, [this](const ViewFrame& frame) {
        // The exposure of the last scene must not be held for this one.
        if (frame.generation != document_.generation()) return;
        frame_ = frame;
        // The overlays repaint far more often than a picture arrives, so it is enlarged once.
        const QSize pixels = (projector().area.size() * pixelRatio_).toSize();
        enlarged_ = frame.image.isNull() ? QImage()
                                         : frame.image.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        const bool holding = meteredEv100_ && (exposureLocked_ || document_.inGesture());
        if (frame.meteredEv100 && !holding) meteredEv100_ = frame.meteredEv100;
        if (showsReference_ && frame.quality == Quality::Final && frame.samples == 1) refresh();
        Q_EMIT changed();
    });
}

void PictureView::startFromCamera() {
    const Scene& scene = document_.moment();
    const LoadedScene& loaded = document_.loaded();
    const Viewpoint start =
        widened(unwrap(loaded.viewpoint(aspectOf(scene.render.size))), wideningFor(scene.render.size, size_));
    // Turn about the target; failing that, about what is ahead, but no farther off than the scene's middle.
    double distance = glm::distance(start.position, scene.camera.lookAt.value_or(loaded.bounds().centre()));
    const auto ahead = loaded.pick({start.position, start.forward()}, std::nullopt);
    if (ahead && !scene.camera.lookAt && loaded.hasModelCameras()) distance = glm::min(distance, ahead->distance);
    navigator_.adopt(start, distance > 1e-6 ? distance : 10);
}

void PictureView::followUnits() {
    const Scene& scene = document_.scene();
    const std::vector<Model> before = std::exchange(models_, scene.models);
    for (std::size_t i = 0; before.size() == models_.size() && i < before.size(); ++i) {
        const Model& now = models_[i];
        if (now.file != before[i].file || std::tie(now.units, now.up) == std::tie(before[i].units, before[i].up))
            continue;
        const LoadedScene& loaded = document_.loaded();
        const Selection model{"model", i};
        // A camera that is fitted to the scene, or that is the model's own, has followed already.
        if (!scene.camera.position && loaded.instanceCount(model) == loaded.instanceCount({})) {
            startFromCamera();
        } else if (loaded.instanceCount(model) > 0) {
            navigate(
                [&](Navigator& navigator) { navigator.frameOn(loaded, model, 1.0 * size_.width() / size_.height()); });
        }
    }
}

Projector PictureView::projector() const {
    const QRectF whole(QPointF(), size_);
    if (!throughCamera_)
        return {navigator_.viewpoint(whole.width() / whole.height(), northOf(document_.scene())), whole, section_};
    const Size output = document_.scene().render.size;
    QRectF area(QPointF(), QSizeF(output.width, output.height).scaled(whole.size() * 0.94, Qt::KeepAspectRatio));
    area.moveCenter(whole.center());
    return {unwrap(document_.loaded().viewpoint(aspectOf(output))), area,
            section_ ? section_ : document_.scene().camera.section};
}

void PictureView::refresh() {
    if (document_.generation() == 0 || !shown_) return;
    const Projector seen = projector();
    ViewRequest request{document_.moment(), mode_, navigating_ || document_.inGesture(), document_.assets().revision(),
                        document_.generation()};
    Scene& scene = request.scene;
    std::erase_if(solo_, [&](const Selection& each) { return !existsIn(document_.scene(), each); });
    if (!solo_.empty()) scene = soloed(scene, solo_, document_.loaded());
    if (!throughCamera_) scene.camera = cameraOf(seen.view, navigator_.focusDistance());
    scene.camera.section = seen.section;
    // They cannot show, and would only make the picture start afresh.
    scene.shots.clear();
    scene.looks.clear();
    rest_.start(std::chrono::milliseconds(400));
    const QSize pixels = (seen.area.size() * pixelRatio_).toSize().expandedTo({1, 1});
    scene.render.size = {pixels.width(), pixels.height()};
    if (!scene.exposure.ev100 && (exposureLocked_ || document_.inGesture())) scene.exposure.ev100 = meteredEv100_;
    request.measured = showsReference_ || keepsPixels_;
    request.presented = presented_;
    loop_.request(request);
    // One exposure serves both sides of the wipe.
    if (!scene.exposure.ev100) scene.exposure.ev100 = meteredEv100_;
    reference_.request(showsReference_ ? std::optional(request) : std::nullopt);
    Q_EMIT changed();
}

void PictureView::resize(QSize size, double pixelRatio) {
    size_ = size.expandedTo({1, 1});
    pixelRatio_ = pixelRatio;
    refresh();
}

void PictureView::setShown(bool shown) {
    shown_ = shown;
    refresh();
}

void PictureView::setPresented(bool presented) {
    presented_ = presented;
    refresh();
}

Scene PictureView::withLockedExposure(Scene source) const {
    if (exposureLocked_ && !document_.moment().exposure.ev100) source.exposure.ev100 = meteredEv100_;
    return source;
}

void PictureView::setMode(ViewMode mode) {
    mode_ = mode;
    refresh();
}

void PictureView::lockExposure(bool locked) {
    exposureLocked_ = locked;
    refresh();
}

void PictureView::showReference(bool shown) {
    showsReference_ = shown;
    refresh();
}

void PictureView::showPassTimes(bool shown) {
    showsPassTimes_ = shown;
    Q_EMIT changed();
}

void PictureView::setNavigating(bool navigating) {
    navigating_ = navigating;
    if (!navigating && !steered_.empty())
        document_.commit(steered_.table == "camera" ? tr("Move camera") : tr("Move lamp"));
    refresh();
}

void PictureView::lookThroughCamera(bool looking) {
    if (looking == throughCamera_) return;
    throughCamera_ = looking;
    if (looking != (steered_.table == "camera")) steer({});
    Q_EMIT lookingThroughCamera(looking);
    refresh();
}

void PictureView::setCameraFromView() {
    const Scene& scene = document_.scene();
    const bool animated = isCameraAnimated(scene);
    if (throughCamera_ && !animated) return;
    if (throughCamera_) startFromCamera();
    document_.editSource(withOwnCamera(), tr("Set camera"));
}

void PictureView::keyCamera() {
    if (throughCamera_) startFromCamera();
    Scene source = withOwnCamera();
    if (!isCameraAnimated(source)) {
        for (const char* track : {"camera.position", "camera.look_at"})
            setKeyframe(source, track, unwrap(getValue(source, track)));
        const auto key = keyframeHolding(source, "camera.position", source.render.frame);
        key->ease = Ease::Spline;
    }
    document_.editSource(source, tr("Key camera"));
}

Camera PictureView::cameraInView() const {
    return throughCamera_ ? document_.scene().camera : unwrap(posedScene(withOwnCamera(), document_.assets())).camera;
}

Scene PictureView::sceneInView() const {
    Scene scene = document_.scene();
    scene.camera = cameraInView();
    dropTracks(scene, "camera");
    return scene;
}

void PictureView::steer(const Selection& what) {
    const std::optional<Light> lamp = what.empty() ? std::nullopt : lightOf(document_, what);
    if (what.table == "camera") lookThroughCamera(true);
    if (lamp) {
        lookThroughCamera(false);
        const bool beam = lamp->kind == LightKind::Spot;
        const auto ahead = document_.loaded().pick({lamp->position, glm::normalize(lamp->direction)},
                                                   document_.loaded().groundHeight());
        navigator_.adopt({.position = lamp->position,
                          .basis = basisLookingAlong(lamp->direction),
                          .fov = beam ? glm::clamp(2.1 * lamp->outerAngle, 5.0, 130.0) : 90,
                          .near = 0.05},
                         ahead ? glm::max(ahead->distance, 0.1) : 5);
    }
    steered_ = lamp || what.table == "camera" ? what : Selection{};
    Q_EMIT steering(steered_);
    refresh();
}

void PictureView::moveSteered() {
    if (steered_.table == "camera") return document_.previewSource(withOwnCamera());
    if (!lightOf(document_, steered_)) return steer({});
    const Viewpoint view = navigator_.viewpoint(1, 0);
    Scene scene = document_.scene();
    moveLight(scene, document_.loaded(), steered_, tidy(view.position, navigator_.focusDistance() / 10));
    aimLight(scene, document_.loaded(), steered_, view.forward());
    document_.preview(scene);
}

void PictureView::setSection(std::optional<double> height) {
    section_ = height;
    refresh();
}

void PictureView::setSolo(std::vector<Selection> chosen) {
    solo_ = std::move(chosen);
    refresh();
}

void PictureView::keepPixels(bool keeping) {
    if (std::exchange(keepsPixels_, keeping) != keeping && presented_) refresh();
}

void PictureView::compareWith(const QString& name, std::function<Result<Scene>(Scene)> change) {
    comparison_ = {name, std::move(change)};
    rest_.start(0);
    Q_EMIT changed();
}

bool PictureView::gripsWipe(QPointF pixel) const {
    const QRectF area = projector().area;
    return comparison_.change && std::abs(pixel.x() - area.left() - (comparison_.wipe * area.width())) < 8;
}

void PictureView::moveWipe(QPointF pixel) {
    const QRectF area = projector().area;
    comparison_.wipe = glm::clamp((pixel.x() - area.left()) / area.width(), 0.0, 1.0);
}

void PictureView::rest() {
    if (navigating_ || document_.inGesture() || document_.generation() == 0) return;
    const Result<void> done = capture([&] {
        if (const Camera camera = cameraInView(); std::exchange(restedAt_, camera) != camera) Q_EMIT settled(false);
        if (!comparison_.change) return;
        const Projector seen = projector();
        Scene scene = sceneInView();
        if (!throughCamera_) scene.camera = cameraOf(seen.view, navigator_.focusDistance());
        scene = unwrap(comparison_.change(scene));
        const QSize pixels = seen.area.size().toSize().expandedTo({1, 1});
        scene.render.size = {pixels.width(), pixels.height()};
        if (std::exchange(comparison_.requested, scene) != scene)
            loop_.requestSidePictures({{.name = "comparison", .scene = scene, .urgent = true}});
    });
    // The look or the shot may have been deleted.
    if (!done && comparison_.change) compareWith({}, {});
}

void PictureView::paintComparison(QPainter& painter, const QRectF& area) const {
    const double x = area.left() + (comparison_.wipe * area.width());
    painter.save();
    painter.setClipRect(QRectF(QPointF(x, area.top()), area.bottomRight()));
    painter.drawImage(area, comparison_.image);
    painter.restore();
    painter.setPen(QPen(Qt::white, 2));
    painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    drawBadge(painter, {x + 90, area.top() + 56}, comparison_.name + (comparison_.image.isNull() ? "…" : ""), area);
}

Scene PictureView::withOwnCamera() const {
    const Scene& scene = document_.scene();
    const bool animated = isCameraAnimated(scene);
    const double distance = navigator_.focusDistance();
    const Viewpoint view = widened(navigator_.viewpoint(1, northOf(scene)), 1 / wideningFor(scene.render.size, size_));
    Camera camera = cameraOf(view, distance);
    // The lens is the camera's own.
    std::tie(camera.near, camera.fStop, camera.focus) =
        std::tie(scene.camera.near, scene.camera.fStop, scene.camera.focus);
    camera.section = section_ ? section_ : scene.camera.section;
    if (scene.camera.focalLength && camera.fov) {
        const double millimetres =
            18 / (std::tan(glm::radians(*std::exchange(camera.fov, {})) / 2) * aspectOf(scene.render.size));
        camera.focalLength = tidy(millimetres, 100);
    }
    // No number stands for "upright", which the other keyframes rely on. Such a camera shifts to its target.
    if (animated && !scene.camera.shift && view.projection == Projection::Perspective) {
        camera.shift.reset();
        camera.lookAt = view.position + view.rayThrough({0, 0}).direction * distance;
    }
    for (std::optional<Vec3>* point : {&camera.position, &camera.lookAt}) *point = tidy(**point, distance / 10);
    return withCamera(document_.source(), camera, document_.loaded(), document_.assets());
}

void PictureView::navigate(const std::function<void(Navigator&)>& change) {
    const bool movesCamera = steered_.table == "camera";
    if (throughCamera_ && !(movesCamera && document_.inGesture())) startFromCamera();
    change(navigator_);
    if (!steered_.empty()) moveSteered();
    if (!steered_.empty() && !navigating_) setNavigating(false);
    lookThroughCamera(movesCamera);
    refresh();
}

void PictureView::paintLegend(QPainter& painter) const {
    const QRectF bar(34, size_.height() - 46, 280, 10);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(16, 18, 22, 205));
    painter.drawRoundedRect(bar.adjusted(-24, -26, 30, 28), 6, 6);
    QLinearGradient ramp(bar.topLeft(), bar.topRight());
    for (int i = 0; i <= 6; ++i) ramp.setColorAt(i / 6.0, falseColor(i / 6.0));
    painter.fillRect(bar, ramp);
    painter.setPen(Qt::white);
    painter.drawText(bar.topLeft() - QPointF(0, 8), tr("Luminance, cd/m²"));
    for (int i = 0; i <= falseColorDecades; ++i) {
        painter.drawText(QRectF(bar.left() + (bar.width() * i / falseColorDecades) - 40, bar.bottom() + 4, 80, 18),
                         Qt::AlignCenter, QString::number(std::pow(10, lowestDecade(*frame_.picture) + i), 'g', 7));
    }
}

void PictureView::paint(QPainter& painter, std::optional<QPointF> pointer) const {
    const QRectF whole(QPointF(), size_);
    const QRectF area = projector().area;
    if (throughCamera_ || !frame_.picture || (!presented_ && enlarged_.isNull()))
        painter.fillRect(whole, QColor(14, 15, 18));
    painter.drawImage(area, enlarged_);
    if (presented_ && throughCamera_ && frame_.picture && enlarged_.isNull()) {
        // The picture lies under what is painted here.
        painter.setCompositionMode(QPainter::CompositionMode_Clear);
        painter.fillRect(area, Qt::black);
        painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    reference_.paint(painter, area, frame_);
    if (comparison_.change) paintComparison(painter, area);
    if (throughCamera_ && showsGuides) drawGuides(painter, area);
    if (throughCamera_) {
        painter.setPen(QPen(QColor(255, 176, 64), 1));
        painter.drawRect(area);
        const Size output = document_.scene().render.size;
        drawBadge(painter, area.topLeft() + QPointF(100, 22),
                  tr("Camera  %1 × %2").arg(output.width).arg(output.height), whole);
    }
    if (frame_.mode == ViewMode::Luminance) paintLegend(painter);
    if (showsPassTimes_) paintPassTimes(painter, frame_);
    if (!pointer || !frame_.picture) return;
    const QPointF offset = *pointer - area.topLeft();
    const QString value =
        valueAt(*frame_.picture, frame_.mode, {offset.x() / area.width(), offset.y() / area.height()});
    if (!value.isEmpty()) drawBadge(painter, *pointer + QPointF(0, 36), value, whole);
}

}  // namespace airlight::editor
