#include "viewport/viewport.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <cmath>

#include "document/keying.h"
#include "viewport/handle_drag.h"
#include "viewport/outlines.h"

namespace airlight::editor {

using namespace std::chrono_literals;

Viewport::Viewport(Document& document, const DeviceOptions& device)
    : picture(document, device), sun(document, *this), lux(document), document_(document) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(240, 160);
    // Without a GPU, painting at the mouse's rate would take its cores from the renderer.
    repaint_.setSingleShot(true);
    connect(&repaint_, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    connect(&picture, &PictureView::changed, this, &Viewport::repaintSoon);
    connect(&picture.loop(), &RenderLoop::offeredPresenter, this, &Viewport::present);
    connect(&sun, &SunControl::changed, this, &Viewport::repaintSoon);
    connect(&lux, &LuxOverlay::changed, this, &Viewport::repaintSoon);
    connect(&document_, &Document::selectionChanged, this, qOverload<>(&QWidget::update));
    document_.follow(&Document::selectionChanged, this, &Viewport::riseAboveTerrain);
    document_.follow(&Document::interrupted, this, [this] {
        if (drag_ >= Drag::Handle) endDrag();
        if (sun.dragging()) sun.end();
    });

    flight_.setInterval(16ms);
    connect(&flight_, &QTimer::timeout, this, &Viewport::fly);
    wheelRest_.setSingleShot(true);
    connect(&wheelRest_, &QTimer::timeout, this,
            [this] { picture.setNavigating(drag_ == Drag::Orbit || drag_ == Drag::Pan || drag_ == Drag::Fly); });

    noticeTimeout_.setSingleShot(true);
    connect(&noticeTimeout_, &QTimer::timeout, this, [this] { notify({}); });
    document_.follow(&Document::statusChanged, this, [this] { notify({}); });

    offer_.setObjectName("offer");
    offer_.hide();
    offerTimeout_.setSingleShot(true);
    connect(&offerTimeout_, &QTimer::timeout, &offer_, &QWidget::hide);
    connect(&sun, &SunControl::nothingToAim, this, &Viewport::offerToAdd);
    connect(&offer_, &QPushButton::clicked, this, [this] {
        offer_.hide();
        setFocus();
        Scene scene = document_.scene();
        const auto switchOn = [](auto& body) {
            const auto fresh = typename std::remove_reference_t<decltype(body)>::value_type{};
            if (!body) body = fresh;
            if (body->illuminance == 0) body->illuminance = fresh.illuminance;
            body->hidden = false;
        };
        offered_ == SkyRole::Sun ? switchOn(scene.sun) : switchOn(scene.moon);
        document_.edit(scene, tr("Add light"), Selection{offered_ == SkyRole::Sun ? "sun" : "moon"});
    });
}

void Viewport::repaintSoon() {
    if (!repaint_.isActive()) repaint_.start(picture.keepsUp() ? 0ms : 45ms);
}

void Viewport::notify(const QString& message) {
    notice_ = message;
    setAccessibleDescription(message);
    if (!message.isEmpty()) noticeTimeout_.start(12s);
    update();
}

void Viewport::paintNotice(QPainter& painter) const {
    constexpr int flags = static_cast<int>(Qt::AlignHCenter) | Qt::TextWordWrap;
    const QRect text = painter.boundingRect(rect().adjusted(48, 32, -48, 0), flags, notice_);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0xf0a03c));
    painter.drawRoundedRect(text.adjusted(-16, -9, 16, 9), 6, 6);
    painter.setPen(QColor(0x16181c));
    painter.drawText(text, flags, notice_);
}

void Viewport::offerToAdd(SkyRole body) {
    offered_ = body;
    offer_.setText(tr("There is no %1 to aim. Click here or press Enter to add one.")
                       .arg(body == SkyRole::Sun ? tr("sun") : tr("moon")));
    offer_.adjustSize();
    offer_.move((width() - offer_.width()) / 2, 24);
    offer_.setAutoDefault(true);
    offer_.show();
    offer_.setFocus();
    offerTimeout_.start(10s);
}

Placement Viewport::placementForNew() const {
    const Projector seen = picture.projector();
    const QPointF lowMiddle = seen.area.center() + QPointF(0, seen.area.height() / 4);
    const auto hit = seen.pick(document_.loaded(), lowMiddle);
    const Navigator& navigator = picture.navigator();
    const Vec3 point = hit && hit->distance < 3 * navigator.focusDistance() ? hit->point : navigator.focus();
    const QPointF highMiddle = seen.area.center() - QPointF(0, seen.area.height() / 8);
    const auto behind = seen.pick(document_.loaded(), highMiddle);
    const Ray ray = seen.rayAt(highMiddle);
    const double distance = glm::min(behind ? behind->distance : infinity, 1.5 * glm::distance(point, ray.origin));
    const double size = seen.area.height() * seen.metresPerPixel(point) / 5;
    const double span = seen.view.projection == Projection::Orthographic ? 5 * size : distance;
    return {point, size, ray.origin + ray.direction * (distance - (0.3 * span)), span};
}

double Viewport::usualSection() const {
    const LoadedScene& loaded = document_.loaded();
    const Bounds bounds = loaded.bounds();
    const Vec3 eye = picture.projector().view.position;
    const Vec3 from = bounds.distanceTo(eye) == 0 ? eye : bounds.centre();
    const auto ceiling = loaded.pick({from, {0, 1, 0}}, std::nullopt);
    return ceiling ? glm::mix(ceiling->point.y, from.y, 0.3) : bounds.centre().y;
}

void Viewport::setWalking(bool walking) {
    walking_ = walking;
    endDrag();
    setFocus();
    if (walking) {
        picture.navigate([&](Navigator& navigator) {
            navigator.land(document_.loaded());
            navigator.walk(document_.loaded(), Vec2(0));
        });
    }
}

std::vector<Handle> Viewport::handles() const {
    return showsOutlines && picture.steered().empty() ? handlesOf(document_, tool, picture.navigator().focus())
                                                      : std::vector<Handle>();
}

void Viewport::frameSelection() {
    const Scene& scene = document_.scene();
    const Selection& selection = document_.selection();
    const LoadedScene& loaded = document_.loaded();
    const Selection framed = loaded.instanceCount(selection) > 0 ? selection : Selection{};
    picture.navigate([&](Navigator& navigator) {
        if (const std::optional<Light> light = selectedLight(document_)) {
            navigator.frameOn(light->position, light->range.value_or(navigator.focusDistance() / 8));
        } else if (selection.table == "fog" && scene.fogs[selection.index].kind == FogKind::Volume) {
            const Bounds box = loaded.fogBoxOf(scene.fogs[selection.index]).bounds;
            navigator.frameOn(box.centre(), box.radius());
        } else if (loaded.instanceCount(framed) > 0) {
            navigator.frameOn(loaded, framed, static_cast<double>(width()) / height());
        }
    });
}

void Viewport::riseAboveTerrain() {
    const Vec3 eye = picture.projector().view.position;
    if (document_.selection().table == "terrain" && document_.loaded().isUnderTerrain(eye)) frameSelection();
}

bool Viewport::event(QEvent* event) {
    // In flight, letters steer and are not shortcuts.
    if (event->type() == QEvent::ShortcutOverride && drag_ != Drag::None) event->accept();
    if (event->type() == QEvent::ShortcutOverride && walking_) {
        const auto* pressed = static_cast<QKeyEvent*>(event);
        if (pressed->modifiers() == Qt::NoModifier && QString("wasd").contains(QChar(pressed->key() & 0xFF).toLower()))
            event->accept();
    }
    if (event->type() == QEvent::WindowDeactivate) endDrag();
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) picture.setShown(event->type() == QEvent::Show);
    if (event->type() == QEvent::Leave && drag_ == Drag::None) {
        pointer_.reset();
        update();
    }
    return QWidget::event(event);
}

void Viewport::present(const std::shared_ptr<Presenter>& presenter) {
    swapchain_ = presenter ? std::make_unique<SwapchainWindow>(presenter, *this) : nullptr;
    picture.setPresented(presenter != nullptr);
}

void Viewport::paintEvent(QPaintEvent* /*event*/) {
    if (!swapchain_) {
        QPainter painter(this);
        return paint(painter);
    }
    const Result<bool> shown = swapchain_->present(picture.projector().area, [this](QPainter& painter) {
        paint(painter);
        if (offer_.isVisible()) offer_.render(&painter, offer_.pos(), {}, DrawChildren);
    });
    if (shown == false) repaint_.start(4ms);
    // Reading the picture back works on any display.
    if (!shown) QTimer::singleShot(0, this, [this] { present(nullptr); });
}

void Viewport::paint(QPainter& painter) {
    picture.paint(painter, pointer_);
    const Projector seen = picture.projector();
    lux.paint(painter, seen);
    if (showsOutlines && (picture.steered().empty() || picture.isThroughCamera())) {
        drawOutlines(painter, seen, document_, picture.navigator().focus());
        paths_.paint(painter, seen, document_, !picture.isThroughCamera());
    }
    const std::vector<Handle> shown = sun.dragging() ? std::vector<Handle>() : handles();
    const Handle* hovered = pointer_ && drag_ == Drag::None ? handleAt(seen, shown, *pointer_) : nullptr;
    for (const Handle& handle : shown) {
        drawHandle(painter, seen, handle,
                   &handle == hovered || (held_ && held_->color == handle.color && !held_->slide == !handle.slide));
    }
    sun.paint(painter, seen);
    if (pointer_) lux.paintMeter(painter, seen.area, *pointer_);
    if (!notice_.isEmpty()) paintNotice(painter);
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) { picture.resize(size(), devicePixelRatioF()); }

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (drag_ != Drag::None) return;
    pointer_ = pressed_ = event->position();
    if (event->button() == Qt::RightButton) {
        drag_ = Drag::Fly;
        flight_.start();
        stride_.start();
        return;
    }
    const Projector seen = picture.projector();
    const std::vector<Handle> offered = handles();
    if (event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier)) {
        drag_ = Drag::Pan;
    } else if (picture.reference().grips(seen.area, pressed_) || picture.gripsWipe(pressed_)) {
        drag_ = Drag::Wipe;
    } else if (const Handle* handle = handleAt(seen, offered, pressed_)) {
        drag_ = Drag::Handle;
        held_ = *handle;
        beforeDrag_ = document_.scene();
    } else if (tool == Tool::DragClouds) {
        drag_ = Drag::Clouds;
        beforeDrag_ = document_.scene();
    } else {
        drag_ = sun.press(seen, pressed_, tool == Tool::PlaceSun) ? Drag::Sun : Drag::Click;
    }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    const QPointF place = event->position();
    const QPointF travel = place - std::exchange(pointer_, place).value_or(place);
    if (drag_ == Drag::Click && (place - pressed_).manhattanLength() > 4) drag_ = walking_ ? Drag::Fly : Drag::Orbit;
    lux.meterAt(tool == Tool::Meter && drag_ == Drag::None ? picture.projector().pick(document_.loaded(), place)
                                                           : std::nullopt);
    if (drag_ == Drag::Wipe) picture.moveWipe(place);
    if (drag_ == Drag::Clouds)
        document_.preview(withCloudsDragged(beforeDrag_, document_, picture.projector(), pressed_, place));
    if (drag_ == Drag::Wipe) picture.reference().moveWipe(picture.projector().area, place);
    if (drag_ == Drag::Sun) sun.dragTo(picture.projector(), place, event->modifiers());
    if (drag_ == Drag::Handle) dragHandle(place);
    if (drag_ == Drag::Orbit || drag_ == Drag::Pan || drag_ == Drag::Fly) {
        picture.setNavigating(true);
        picture.navigate([&](Navigator& navigator) {
            if (drag_ == Drag::Orbit) navigator.orbit(0.3 * travel.x(), 0.3 * travel.y());
            if (drag_ == Drag::Pan) navigator.pan(travel.x() / height(), travel.y() / height());
            if (drag_ == Drag::Fly) navigator.look(0.15 * travel.x(), 0.15 * travel.y());
        });
    }
    update();
}

void Viewport::dragHandle(QPointF place) {
    Scene scene = beforeDrag_;
    const Projector seen = picture.projector();
    const Result<void> applied = capture([&] {
        held_->slide ? held_->slide(scene, slideAmount(seen, *held_, pressed_, place, sun.snapping))
                     : held_->apply(scene, dragAmount(seen, *held_, pressed_, place, sun.snapping));
    });
    if (!applied) return Q_EMIT document_.refused(applied.error());
    keepTurning(scene, document_.scene());
    document_.preview(scene);
}

void Viewport::click(const QMouseEvent& event) {
    const Projector seen = picture.projector();
    if (tool > Tool::PlaceSun) return pointWith(tool, fitting, document_, seen, event.position());
    const Selection clicked = selectionAt(seen, document_, event.position());
    if (event.modifiers().testFlag(Qt::ControlModifier)) return document_.toggleSelected(clicked);
    const bool placesSun = sun.pinned && clicked.table == "sky" && sun.press(seen, event.position(), true);
    placesSun ? sun.end() : document_.select(clicked);
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    const bool stayed = (event->position() - pressed_).manhattanLength() <= 4;
    const bool wantsMenu =
        drag_ == Drag::Fly && event->button() == Qt::RightButton && stayed && !std::exchange(flew_, false);
    if (drag_ == Drag::Click) click(*event);
    endDrag();
    if (!wantsMenu) return;
    const Selection clicked = selectionAt(picture.projector(), document_, event->position());
    if (std::ranges::count(document_.selections(), clicked) == 0) document_.select(clicked);
    Q_EMIT menuWanted(event->globalPosition().toPoint());
}

void Viewport::endDrag() {
    const std::array labels{tr("Move"), tr("Turn"), tr("Scale")};
    if (drag_ == Drag::Sun) sun.end();
    if (drag_ == Drag::Handle) document_.commit(labels.at(static_cast<std::size_t>(held_->tool)));
    if (drag_ == Drag::Clouds) document_.commit(tr("Move clouds"));
    drag_ = Drag::None;
    held_.reset();
    flew_ = false;
    flyKeys_.clear();
    flight_.stop();
    picture.setNavigating(false);
}

void Viewport::wheelEvent(QWheelEvent* event) {
    picture.setNavigating(true);
    picture.navigate([&](Navigator& navigator) { navigator.zoom(std::pow(0.85, event->angleDelta().y() / 120.0)); });
    wheelRest_.start(300ms);
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    if (drag_ == Drag::Fly || walking_) flyKeys_.insert(event->key());
    if (walking_ && !flight_.isActive()) {
        flight_.start();
        stride_.start();
    }
    if (event->key() != Qt::Key_Escape) return;
    if (drag_ == Drag::None) Q_EMIT toolDropped();
    if (drag_ != Drag::Handle && drag_ != Drag::Clouds) return;
    document_.cancel();
    endDrag();
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
    if (!event->isAutoRepeat()) flyKeys_.erase(event->key());
    if (walking_ && flyKeys_.empty() && drag_ == Drag::None) endDrag();
}

void Viewport::fly() {
    const auto axis = [&](int more, int less) {
        return static_cast<double>(flyKeys_.count(more)) - static_cast<double>(flyKeys_.count(less));
    };
    const Vec3 heading(axis(Qt::Key_D, Qt::Key_A) + axis(Qt::Key_Right, Qt::Key_Left), axis(Qt::Key_E, Qt::Key_Q),
                       axis(Qt::Key_S, Qt::Key_W) + axis(Qt::Key_Down, Qt::Key_Up));
    const double seconds = walking_ ? glm::min(static_cast<double>(stride_.restart()) / 1000, 0.2) : 0;
    if (heading == Vec3(0)) return;
    picture.setNavigating(true);
    flew_ = true;
    const double pace = flyKeys_.contains(Qt::Key_Shift) ? 4 : 1;
    constexpr double walkingSpeed = 1.5;
    picture.navigate([&](Navigator& navigator) {
        walking_ ? navigator.walk(document_.loaded(), Vec2(heading.x, heading.z) * (walkingSpeed * pace * seconds))
                 : navigator.fly(heading * (0.006 * pace));
    });
}

}  // namespace airlight::editor
