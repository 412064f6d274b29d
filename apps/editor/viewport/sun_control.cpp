#include "viewport/sun_control.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScreen>
#include <QWindow>

#include "document/keying.h"
#include "document/scene_edits.h"
#include "qt_text.h"
#include "viewport/gizmo_painter.h"
#include "viewport/handles.h"
#include "viewport/outlines.h"

namespace airlight::editor {

SunControl::SunControl(Document& document, QWidget& viewport) : document_(document), viewport_(viewport) {
    clock_.start();
    qApp->installEventFilter(this);
    connect(&document_, &Document::selectionChanged, this, [this] {
        if (!dragging()) body_ = document_.selection().table == "moon" ? SkyRole::Moon : SkyRole::Sun;
    });
    fade_.setInterval(40);
    connect(&fade_, &QTimer::timeout, this, [this] {
        const double opacity = control_.opacity(now());
        if (opacity < 1) Q_EMIT changed();
        if (opacity == 0) fade_.stop();
    });
}

bool SunControl::aimsSelection(SkyRole body) const {
    const std::optional<Light> light = selectedLight(document_);
    return body == SkyRole::Sun && light && light->kind != LightKind::Point;
}

gizmo::Vector SunControl::onCompass(Vec3 direction) const {
    const Vec3 turned = rotationFromDegrees({0, northOf(document_.scene()), 0}) * direction;
    return {turned.x, turned.y, turned.z};
}

std::optional<LocalTime> SunControl::sunClock() const {
    return body_ == SkyRole::Sun && !aimsSelection(body_) ? clockOf(document_) : std::nullopt;
}

std::optional<SunControl::Aimed> SunControl::aimed(SkyRole body) const {
    const auto ofLight = [this](const QString& name, const Light& light) {
        return Aimed{name, gizmo::anglesOf(onCompass(-light.direction)), luminanceOf(strengthOf(light)),
                     light.kind == LightKind::Directional ? "lx" : "cd"};
    };
    const auto ofBody = [](const QString& name, const auto& table, double lux) {
        const Aimed found{name, {anglesOf(table).azimuth, anglesOf(table).elevation}, lux, "lx"};
        return table.hidden || lux == 0 ? std::nullopt : std::optional(found);
    };
    const Scene& scene = document_.moment();
    if (aimsSelection(body)) {
        Scene copy = scene;
        return ofLight(qt(titleOf(copy, document_.selection())), *selectedLight(document_));
    }
    const Sun sun = document_.loaded().sun();
    if (body == SkyRole::Sun) return ofBody(tr("Sun"), sun, sun.illuminance);
    if (const Light* light = lightInRole(scene, body)) return ofLight(tr("Moon"), *light);
    return scene.moon ? ofBody(tr("Moon"), *scene.moon, illuminanceOf(*scene.moon)) : std::nullopt;
}

bool SunControl::begin(SkyRole body) {
    const std::optional<Aimed> light = aimed(body);
    if (!light) {
        Q_EMIT nothingToAim(body);
        return false;
    }
    body_ = body;
    startWithSun_ = start_ = document_.scene();
    if (body == SkyRole::Sun) document_.loaded().takeOverSun(startWithSun_);
    startClock_ = keepsToRealSun ? sunClock() : std::nullopt;
    control_.begin(light->angles);
    startAngles_ = control_.angles();
    apply();
    return true;
}

void SunControl::apply() {
    Scene scene = start_;
    const Bearing bearing{tidy(control_.angles().azimuth, 1), tidy(control_.angles().elevation, 1)};
    if (control_.angles() != startAngles_ && aimsSelection(body_)) {
        aimLight(scene, document_.loaded(), document_.selection(),
                 -directionOf({bearing.azimuth + northOf(scene), bearing.elevation}));
    } else if (control_.angles() != startAngles_ && startClock_) {
        const Bearing exact{control_.angles().azimuth, control_.angles().elevation};
        unwrap(unwrap(startClock_->visitsTo(exact)).nearest.applyTo(scene));
    } else if (control_.angles() != startAngles_) {
        scene = startWithSun_;
        document_.loaded().aim(scene, body_, bearing);
    }
    keepTurning(scene, document_.scene());
    document_.preview(scene);
    Q_EMIT changed();
}

gizmo::Modifiers SunControl::modifiersOf(Qt::KeyboardModifiers keys) const {
    return {keys.testFlag(Qt::AltModifier), snapping};
}

void SunControl::move(QPointF travel, Qt::KeyboardModifiers modifiers) {
    if (!dragging()) return;
    control_.move(travel.x(), travel.y(), modifiersOf(modifiers));
    apply();
}

void SunControl::end() {
    if (dragging()) document_.commit(tr("Aim light"));
    control_.end(now());
    if (grip_ != Grip::HeldKeys) grip_ = Grip::None;
    fade_.start();
    Q_EMIT changed();
}

void SunControl::cancel() {
    control_.cancel(now());
    document_.cancel();
    end();
}

bool SunControl::press(const Projector& projector, QPointF pixel, bool placing) {
    if (!pinned && !placing) return false;
    end();
    const gizmo::Drawing drawing = gizmo::draw({}, gizmoViewOf(projector, viewport_.size()));
    const bool onGizmo = pinned && QLineF({drawing.centre[0], drawing.centre[1]}, pixel).length() < drawing.radius;
    const auto hit = document_.loaded().pick(projector.rayAt(pixel), document_.loaded().groundHeight());
    const bool onObject = hit && hit->object.table != "ground";
    if (!onGizmo && (!placing || (hit && !onObject))) return false;
    if (!begin(pinned ? body_ : SkyRole::Sun)) return true;
    grip_ = onObject ? Grip::Shadow : Grip::Sky;
    if (onGizmo) grip_ = Grip::Gizmo;
    if (onObject) caster_ = hit->point;
    pointer_ = pixel;
    if (grip_ == Grip::Sky) dragTo(projector, pixel, {});
    return true;
}

void SunControl::dragTo(const Projector& projector, QPointF pixel, Qt::KeyboardModifiers modifiers) {
    if (!dragging()) return;
    const QPointF travel = pixel - std::exchange(pointer_, pixel);
    if (modifiersOf(modifiers).fine) return move(travel, modifiers);
    const Ray ray = projector.rayAt(pixel);
    std::optional<gizmo::Angles> angles = gizmo::anglesOf(onCompass(ray.direction));
    if (grip_ == Grip::Gizmo) {
        angles =
            gizmo::anglesUnder({pixel.x(), pixel.y()}, control_.angles(), gizmoViewOf(projector, viewport_.size()));
    }
    if (grip_ == Grip::Shadow) {
        const LoadedScene& loaded = document_.loaded();
        const auto target = loaded.pick(ray, loaded.groundHeight().value_or(loaded.bounds().low.y));
        angles = target ? gizmo::anglesForShadow(onCompass(caster_), onCompass(target->point)) : std::nullopt;
    }
    if (angles) control_.set(*angles, modifiersOf(modifiers));
    apply();
}

bool SunControl::adjustByKey(const QKeyEvent& event) {
    const int key = event.key();
    const int clockwise = static_cast<int>(key == Qt::Key_Right) - static_cast<int>(key == Qt::Key_Left);
    const int upward = static_cast<int>(key == Qt::Key_Up) - static_cast<int>(key == Qt::Key_Down);
    const bool nudges = clockwise != 0 || upward != 0;
    // Ctrl is often down, which leaves an event no text; the codes of these keys are their characters.
    const bool types = (key >= Qt::Key_Comma && key <= Qt::Key_9) || key == Qt::Key_Backspace;
    if (!nudges && !types) return false;
    if (!dragging()) {
        if (!begin(body_)) return true;
        grip_ = Grip::Typing;
    }
    if (nudges) control_.nudge(clockwise, upward, modifiersOf(event.modifiers()));
    if (types) control_.type(key == Qt::Key_Backspace ? '\b' : static_cast<char>(key));
    apply();
    if (nudges && grip_ == Grip::Typing) end();
    return true;
}

bool SunControl::keyPressed(const QKeyEvent& event) {
    const bool control = event.modifiers().testFlag(Qt::ControlModifier);
    if (event.key() == Qt::Key_L && control && grip_ == Grip::None && !document_.inGesture()) {
        // A held L repeats as releases and presses, so only the lifting of Ctrl ends this.
        grip_ = Grip::HeldKeys;
        pointer_ = QCursor::pos();
        warpedTo_.reset();
        if (begin(event.modifiers().testFlag(Qt::ShiftModifier) ? SkyRole::Moon : SkyRole::Sun))
            viewport_.grabMouse(Qt::BlankCursor);
        return true;
    }
    if (!dragging()) {
        return grip_ == Grip::HeldKeys ? event.key() == Qt::Key_L
                                       : pinned && !control && viewport_.hasFocus() && adjustByKey(event);
    }
    if (event.key() == Qt::Key_Escape) cancel();
    if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) end();
    if (event.key() == Qt::Key_S && !event.isAutoRepeat()) Q_EMIT snapToggled();
    adjustByKey(event);
    return true;
}

void SunControl::followPointer(const QMouseEvent& event) {
    const QPointF place = event.globalPosition();
    // Events from before a warp are still measured from where the pointer was.
    if (warpedTo_ && (place - *warpedTo_).manhattanLength() < (place - pointer_).manhattanLength())
        pointer_ = *std::exchange(warpedTo_, std::nullopt);
    move(place - std::exchange(pointer_, place), event.modifiers());
    const QRect room = viewport_.screen()->geometry().adjusted(60, 60, -60, -60);
    if (warpedTo_ || room.contains(place.toPoint())) return;
    warpedTo_ = room.center();
    QCursor::setPos(room.center());
}

void SunControl::releaseKeys() {
    if (grip_ != Grip::HeldKeys) return;
    grip_ = Grip::None;
    viewport_.releaseMouse();
    end();
}

bool SunControl::eventFilter(QObject* watched, QEvent* event) {
    // A window sees each event once, before its widgets do.
    const bool atWindow = watched == viewport_.window()->windowHandle();
    switch (event->type()) {
        case QEvent::ShortcutOverride:
            if (dragging()) event->accept();
            return dragging();
        case QEvent::KeyPress: return atWindow && keyPressed(*static_cast<QKeyEvent*>(event));
        case QEvent::KeyRelease:
            if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Control) releaseKeys();
            return atWindow && dragging();
        case QEvent::WindowDeactivate: releaseKeys(); return false;
        case QEvent::MouseMove:
            if (!atWindow || grip_ != Grip::HeldKeys) return false;
            if (dragging()) followPointer(*static_cast<QMouseEvent*>(event));
            return true;
        case QEvent::MouseButtonPress:
            if (atWindow && grip_ == Grip::Typing) end();
            if (!atWindow || !dragging()) return false;
            if (static_cast<QMouseEvent*>(event)->button() == Qt::RightButton) cancel();
            return true;
        default: return false;
    }
}

void SunControl::paint(QPainter& painter, const Projector& projector) const {
    const double opacity = pinned ? 1 : control_.opacity(now());
    const std::optional<Aimed> light = opacity > 0 ? aimed(body_) : std::nullopt;
    if (!light) return;
    const gizmo::Angles angles = dragging() && !startClock_ ? control_.angles() : light->angles;
    const std::optional<Light> selected = aimsSelection(body_) ? selectedLight(document_) : std::nullopt;
    const bool throughAir = !selected || selected->atmosphere != SkyRole::None;
    const double strength =
        light->strength *
        (throughAir ? directTransmittance(document_.moment(), projector.view.position.y, angles.elevation) : 1);
    QString readout = light->name.left(24) +
                      tr("   Az %1°   El %2°   %L3 %4")
                          .arg(QString::number(angles.azimuth, 'f', 1), QString::number(angles.elevation, 'f', 1))
                          .arg(strength, 0, 'f', strength < 10 ? 2 : 0)
                          .arg(light->unit);
    const std::optional<LocalTime> clock = sunClock();
    const Scene& scene = document_.scene();
    const std::vector<std::string> overrides = keysAgainstTime(scene);
    const bool isTimed = hasTime(scene) &&
                         std::ranges::all_of(overrides, [](const std::string& key) { return key.starts_with("moon"); });
    if (clock) readout += "\n" + (isTimed ? textOf(*clock) : paths_.visitsText(*clock, angles));
    if (!control_.typed().empty()) readout += tr("\nazimuth, elevation: %1_").arg(qt(control_.typed()));
    painter.save();
    painter.setOpacity(opacity);
    if (const std::optional<QPointF> caster = projector.project(caster_); caster && grip_ == Grip::Shadow) {
        painter.setPen(QPen(QColor(255, 214, 120), 1.5, Qt::DashLine));
        painter.drawLine(*caster, pointer_);
    }
    const gizmo::View view = gizmoViewOf(projector, viewport_.size());
    paintGizmo(painter, angles, view, clock ? paths_.lines(*clock, view) : std::vector<gizmo::Line>(), readout);
    painter.restore();
}

}  // namespace airlight::editor
