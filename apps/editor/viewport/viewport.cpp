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
    : picture(document, device), sun(document, *this), document_(document) {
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
    connect(&document_, &Document::selectionChanged, this, qOverload<>(&QWidget::update));
    document_.follow(&Document::selectionChanged, this, &Viewport::riseAboveTerrain);
    document_.follow(&Document::interrupted, this, [this] {
        if (drag_ == Drag::Handle || drag_ == Drag::Sun) endDrag();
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
    const auto hit = document_.loaded().pick(seen.rayAt(lowMiddle), document_.loaded().groundHeight());
    const Navigator& navigator = picture.navigator();
    const Vec3 point = hit && hit->distance < 3 * navigator.focusDistance() ? hit->point : navigator.focus();
    return {point, seen.area.height() * seen.metresPerPixel(point) / 5};
}

std::vector<Handle> Viewport::handles() const {
    return showsOutlines ? handlesOf(document_, tool, picture.navigator().focus()) : std::vector<Handle>();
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
    if (showsOutlines) drawOutlines(painter, seen, document_, picture.navigator().focus());
    const std::vector<Handle> shown = sun.dragging() ? std::vector<Handle>() : handles();
    const Handle* hovered = pointer_ && drag_ == Drag::None ? handleAt(seen, shown, *pointer_) : nullptr;
    for (const Handle& handle : shown)
        drawHandle(painter, seen, handle, &handle == hovered || (held_ && held_->color == handle.color));
    sun.paint(painter, seen);
    if (!notice_.isEmpty()) paintNotice(painter);
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) { picture.resize(size(), devicePixelRatioF()); }

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (drag_ != Drag::None) return;
    pointer_ = pressed_ = event->position();
    if (event->button() == Qt::RightButton) {
        drag_ = Drag::Fly;
        flight_.start();
        return;
    }
    const Projector seen = picture.projector();
    const std::vector<Handle> offered = handles();
    if (event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier)) {
        drag_ = Drag::Pan;
    } else if (picture.reference().grips(seen.area, pressed_)) {
        drag_ = Drag::Wipe;
    } else if (const Handle* handle = handleAt(seen, offered, pressed_)) {
        drag_ = Drag::Handle;
        held_ = *handle;
        beforeDrag_ = document_.scene();
    } else {
        drag_ = sun.press(seen, pressed_, tool == Tool::PlaceSun) ? Drag::Sun : Drag::Click;
    }
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    const QPointF place = event->position();
    const QPointF travel = place - std::exchange(pointer_, place).value_or(place);
    if (drag_ == Drag::Click && (place - pressed_).manhattanLength() > 4) drag_ = Drag::Orbit;
    if (drag_ == Drag::Wipe) picture.reference().moveWipe(picture.projector().area, place);
    if (drag_ == Drag::Sun) sun.dragTo(picture.projector(), place, event->modifiers());
    if (drag_ == Drag::Handle) {
        Scene scene = beforeDrag_;
        const double amount = dragAmount(picture.projector(), *held_, pressed_, place, sun.snapping);
        if (const Result<void> applied = capture([&] { held_->apply(scene, amount); })) {
            keepTurning(scene, document_.scene());
            document_.preview(scene);
        } else {
            Q_EMIT document_.refused(applied.error());
        }
    }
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

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    if (drag_ == Drag::Click) {
        const Selection clicked = selectionAt(picture.projector(), document_, event->position());
        const bool placesSun =
            sun.pinned && clicked.table == "sky" && sun.press(picture.projector(), event->position(), true);
        placesSun ? sun.end() : document_.select(clicked);
    }
    endDrag();
}

void Viewport::endDrag() {
    const std::array labels{tr("Move"), tr("Turn"), tr("Scale")};
    if (drag_ == Drag::Sun) sun.end();
    if (drag_ == Drag::Handle) document_.commit(labels.at(static_cast<std::size_t>(held_->tool)));
    drag_ = Drag::None;
    held_.reset();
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
    if (drag_ == Drag::Fly) flyKeys_.insert(event->key());
    if (drag_ == Drag::Handle && event->key() == Qt::Key_Escape) {
        document_.cancel();
        endDrag();
    }
}

void Viewport::keyReleaseEvent(QKeyEvent* event) {
    if (!event->isAutoRepeat()) flyKeys_.erase(event->key());
}

void Viewport::fly() {
    const auto axis = [&](int more, int less) {
        return static_cast<double>(flyKeys_.count(more)) - static_cast<double>(flyKeys_.count(less));
    };
    const Vec3 heading(axis(Qt::Key_D, Qt::Key_A), axis(Qt::Key_E, Qt::Key_Q), axis(Qt::Key_S, Qt::Key_W));
    if (heading == Vec3(0)) return;
    picture.setNavigating(true);
    picture.navigate(
        [&](Navigator& navigator) { navigator.fly(heading * (flyKeys_.contains(Qt::Key_Shift) ? 0.024 : 0.006)); });
}

}  // namespace airlight::editor
