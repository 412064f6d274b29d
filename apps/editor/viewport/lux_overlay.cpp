#include "viewport/lux_overlay.h"
#include <airlight/values.h>
#include <QPainter>

namespace airlight::editor {

namespace {

QColor shownColorOfBand(Color color, float opacity = 1) {
    const auto code = [](double level) { return static_cast<float>(srgbFromLinear(level)); };
    return QColor::fromRgbF(code(color.r), code(color.g), code(color.b), opacity);
}

QString luxText(double lux) { return QString("%1 lx").arg(lux, 0, lux < 100 ? 'g' : 'f', lux < 100 ? 3 : 0); }

}  // namespace

LuxOverlay::LuxOverlay(Document& document)
    : document_(document), worker_([this](const std::stop_token& stop) { run(stop); }) {
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &LuxOverlay::restart);
    document.follow(&Document::changed, this, [this] { rest_.start(std::chrono::milliseconds(150)); });
    document.follow(&Document::opened, this, [this] { plane_.reset(); });
}

void LuxOverlay::showPlane(bool shown, std::optional<double> height) {
    options_ = {.workPlane = shown, .plane = shown ? height : std::nullopt};
    if (!shown) plane_.reset();
    restart();
    Q_EMIT changed();
}

void LuxOverlay::meterAt(const std::optional<LoadedScene::Hit>& surface) {
    if (!surface && !surface_) return;
    const bool starts = !std::exchange(surface_, surface);
    if (!surface) spot_.reset();
    if (starts && !meter_) return restart();
    const std::scoped_lock lock(mutex_);
    request_.spot = surface;
    wake_.notify_one();
}

void LuxOverlay::restart() {
    meter_.reset();
    const bool wanted = options_.workPlane || surface_;
    const std::scoped_lock lock(mutex_);
    request_ = {request_.number + 1, wanted ? document_.moment() : Scene{}, options_, surface_, options_.workPlane};
    request_.scene.points.clear();
    wake_.notify_one();
}

void LuxOverlay::run(const std::stop_token& stop) {
    std::shared_ptr<LightMeter> meter;
    Request taken;
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [&] {
        return request_.spot || request_.planeWanted || request_.number != taken.number;
    }) && !stop.stop_requested()) {
        if (request_.number != taken.number) {
            meter.reset();
            taken = request_;
        }
        taken.spot = std::exchange(request_.spot, std::nullopt);
        taken.planeWanted = request_.planeWanted;
        if (!taken.spot && !taken.planeWanted) continue;
        lock.unlock();
        const Result<void> done = capture([&] { step(taken, meter); });
        if (!done) QMetaObject::invokeMethod(this, [=, this] { Q_EMIT document_.refused(done.error()); });
        lock.lock();
        if (request_.number == taken.number && (!done || meter->finished())) request_.planeWanted = false;
    }
}

void LuxOverlay::step(const Request& request, std::shared_ptr<LightMeter>& meter) {
    if (!meter) {
        meter = std::make_shared<LightMeter>(
            unwrap(LightMeter::create(request.scene, request.options, document_.assets())));
    }
    std::optional<Reading> spot;
    std::optional<Grid> plane;
    if (request.spot) {
        spot = unwrap(meter->luxAt(request.spot->point, request.spot->normal));
    } else {
        unwrap(meter->refine());
        plane = unwrap(meter->measurement()).grids.front();
    }
    QMetaObject::invokeMethod(this, [=, this, number = request.number] {
        // Only this thread writes the number.
        if (number != request_.number) return;
        meter_ = meter;
        if (spot && surface_) spot_ = spot;
        if (plane) {
            std::vector<double> values;
            std::ranges::transform(plane->readings, std::back_inserter(values), &Reading::lux);
            legend_ = Legend::spanning(values);
            plane_ = plane;
        }
        Q_EMIT changed();
    });
}

void LuxOverlay::paintPlane(QPainter& painter, const Projector& seen) const {
    const auto isInSight = [&](Vec3 point, QPointF pixel) {
        Vec3 eye = seen.rayAt(pixel).origin;
        if (seen.section && eye.y > *seen.section)
            eye = point.y < *seen.section ? glm::mix(point, eye, (*seen.section - point.y) / (eye.y - point.y)) : point;
        return !meter_ || meter_->sees(eye, point);
    };
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    for (const Reading& reading : plane_->readings) {
        QPolygonF outline;
        for (const Vec2 corner : {Vec2(-0.5, -0.5), Vec2(0.5, -0.5), Vec2(0.5, 0.5), Vec2(-0.5, 0.5)}) {
            if (const auto pixel = seen.project(reading.position + corner.x * plane_->across + corner.y * plane_->down))
                outline << *pixel;
        }
        if (outline.size() < 4 || !isInSight(reading.position, *seen.project(reading.position))) continue;
        painter.setBrush(shownColorOfBand(legend_.colorOf(reading.lux), 0.85F));
        painter.drawPolygon(outline);
    }
    painter.restore();
}

void LuxOverlay::paintLegend(QPainter& painter, const QRectF& area) const {
    constexpr double band = 42;
    const QRectF bar(area.left() + 22, area.bottom() - 46,
                     glm::max(band * static_cast<double>(legend_.colors.size()), 360.0), 10);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(16, 18, 22, 205));
    painter.drawRoundedRect(bar.adjusted(-12, -28, 12, 28), 6, 6);
    painter.setPen(Qt::white);
    const auto figure = [&](std::string_view key) {
        return luxText(std::ranges::find(plane_->figures, key, &Figure::key)->value);
    };
    painter.drawText(bar.topLeft() - QPointF(0, 9),
                     tr("Mean %1,  from %2 to %3").arg(figure("mean"), figure("minimum"), figure("maximum")));
    for (int i = 0; i < std::ssize(legend_.colors); ++i) {
        painter.fillRect(QRectF(bar.left() + (i * band), bar.top(), band, bar.height()),
                         shownColorOfBand(legend_.colors[i]));
    }
    for (int i = 0; i < std::ssize(legend_.bounds); ++i) {
        painter.drawText(QRectF(bar.left() + ((i + 0.5) * band), bar.bottom() + 4, band, 18), Qt::AlignCenter,
                         QString::number(legend_.bounds[i]));
    }
}

void LuxOverlay::paint(QPainter& painter, const Projector& seen) const {
    if (!plane_) return;
    paintPlane(painter, seen);
    paintLegend(painter, seen.area);
}

void LuxOverlay::paintMeter(QPainter& painter, const QRectF& area, QPointF pointer) const {
    if (!surface_) return;
    const QString text =
        spot_ ? luxText(spot_->lux) +
                    (spot_->error > 0 ? QString("  ± %1%").arg(100 * spot_->error / spot_->lux, 0, 'f', 0) : "")
              : "…";
    drawBadge(painter, pointer + QPointF(0, 36), text, area);
}

}  // namespace airlight::editor
