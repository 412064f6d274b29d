#include "viewport/reference_view.h"

#include <airlight/comparison.h>
#include <airlight/reference.h>

#include "errors.h"
#include "viewport/projector.h"

namespace airlight::editor {
namespace {

/// A smaller picture clears sooner.
constexpr double mostPixels = 480 * 270;
constexpr int samplesToStopAt = 1024;

Scene tracedSceneOf(Scene scene) {
    const auto [width, height] = scene.render.size;
    const double scale = std::min(std::sqrt(mostPixels / width / height), 1.0);
    const int narrower = std::max(static_cast<int>(scale * width), 1);
    scene.render.size = {narrower, std::max(static_cast<int>(std::lround(1.0 * height * narrower / width)), 1)};
    scene.render.samples = samplesToStopAt;
    return scene;
}

}  // namespace

ReferenceView::ReferenceView(Assets assets) : thread_([this, store = std::move(assets)] { run(store); }) {}

ReferenceView::~ReferenceView() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
        ++generation_;
    }
    wake_.notify_one();
    thread_.join();
}

void ReferenceView::request(const std::optional<ViewRequest>& view) {
    if (view == view_) return;
    traced_ = {};
    const std::scoped_lock lock(mutex_);
    view_ = view;
    ++generation_;
    wake_.notify_one();
}

void ReferenceView::run(const Assets& assets) {
    std::unique_lock lock(mutex_);
    for (int done = 0; !stopping_; lock.lock()) {
        wake_.wait(lock, [&] { return generation_ != done; });
        done = generation_;
        const std::optional<ViewRequest> view = stopping_ ? std::nullopt : view_;
        lock.unlock();
        if (!view || view->dragging) continue;
        if (const Result<void> traced = capture([&] { trace(*view, assets, done); }); !traced)
            Q_EMIT failed(traced.error());
    }
}

void ReferenceView::trace(const ViewRequest& view, const Assets& assets, int generation) {
    Reference reference = unwrap(Reference::create(tracedSceneOf(view.scene), assets));
    for (int shown = 0; generation == generation_ && !reference.finished();) {
        unwrap(reference.refine());
        if (std::exchange(shown, reference.samplesDone()) == reference.samplesDone()) continue;
        const auto picture = std::make_shared<const Picture>(unwrap(reference.picture(contentFor(view.mode))));
        const Traced traced{imageOf(*picture, view.mode), picture, shown, reference.noise().value_or(0)};
        QMetaObject::invokeMethod(this, [=, this] {
            if (generation == generation_) traced_ = traced;
            Q_EMIT changed();
        });
    }
}

QString ReferenceView::caption(const ViewFrame& seen) const {
    if (!traced_.picture) return tr("Reference: tracing…");
    const QString text =
        tr("Reference: %1 samples, noise %2%").arg(traced_.samples).arg(100 * traced_.noise, 0, 'f', 1);
    auto& [picture, truth, error] = measured_;
    if (picture != seen.picture || truth != traced_.picture) {
        const Result<Comparison> result = seen.picture && seen.quality == Quality::Final
                                              ? compare(*seen.picture, *traced_.picture)
                                              : tl::unexpected(Diagnostic{});
        measured_ = {seen.picture, traced_.picture, result ? result->blockError : -1};
    }
    return error < 0 ? text : text + tr("  ·  block error %1%").arg(100 * error, 0, 'f', 1);
}

void ReferenceView::paint(QPainter& painter, const QRectF& area, const ViewFrame& seen) const {
    if (!view_ || view_->dragging) return;
    const double x = area.left() + (wipe_ * area.width());
    painter.save();
    painter.setClipRect(QRectF(QPointF(x, area.top()), area.bottomRight()));
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(area, traced_.image);
    painter.restore();
    painter.setPen(QPen(Qt::white, 1.5));
    painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    drawBadge(painter, {x, area.center().y()}, "◂ ▸", area);
    drawBadge(painter, area.topRight() + QPointF(0, 22), caption(seen), area.adjusted(8, 0, -8, 0));
}

bool ReferenceView::grips(const QRectF& area, QPointF pointer) const {
    return view_ && std::abs(pointer.x() - area.left() - (wipe_ * area.width())) <
                        (std::abs(pointer.y() - area.center().y()) < 16 ? 22 : 6);
}

void ReferenceView::moveWipe(const QRectF& area, QPointF pointer) {
    wipe_ = std::clamp((pointer.x() - area.left()) / area.width(), 0.0, 1.0);
}

}  // namespace airlight::editor
