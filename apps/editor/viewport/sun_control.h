// The sun gizmo in the editor: which light it aims, its keys and pointer, and its drawing.
#pragma once

#include <airlight/gizmo.h>

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include "viewport/projector.h"
#include "viewport/sun_paths.h"

namespace airlight::editor {

class SunControl : public QObject {
    Q_OBJECT

public:
    /// Filters the whole application's events, so that Ctrl+L works wherever the focus is.
    SunControl(Document& document, QWidget& viewport);

    bool pinned = false;
    bool snapping = false;
    bool keepsToRealSun = false;  ///< With a place, aiming the sun moves the clock and the calendar.

    /// Starts on the selected spot or directional light, or else on the body. False if there is nothing to aim.
    bool begin(SkyRole body);
    void move(QPointF travel, Qt::KeyboardModifiers modifiers);
    void end();
    bool dragging() const { return control_.dragging(); }

    /// Takes a press on the pinned gizmo and, with `placing`, one on the sky or an object.
    bool press(const Projector& projector, QPointF pixel, bool placing);
    void dragTo(const Projector& projector, QPointF pixel, Qt::KeyboardModifiers modifiers);

    void paint(QPainter& painter, const Projector& projector) const;

Q_SIGNALS:
    void nothingToAim(airlight::SkyRole body);
    void snapToggled();
    void changed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Grip { None, HeldKeys, Typing, Gizmo, Sky, Shadow };

    struct Aimed {
        QString name;
        gizmo::Angles angles;
        double strength;
        const char* unit;
    };

    std::optional<Aimed> aimed(SkyRole body) const;
    bool aimsSelection(SkyRole body) const;

    /// Unset unless the sun of a scene with a place is being aimed.
    std::optional<LocalTime> sunClock() const;

    /// In axes whose -Z is true north.
    gizmo::Vector onCompass(Vec3 direction) const;
    void apply();
    void cancel();
    bool keyPressed(const QKeyEvent& event);
    bool adjustByKey(const QKeyEvent& event);
    void followPointer(const QMouseEvent& event);
    void releaseKeys();
    gizmo::Modifiers modifiersOf(Qt::KeyboardModifiers keys) const;
    double now() const { return static_cast<double>(clock_.elapsed()) / 1000; }

    Document& document_;
    QWidget& viewport_;
    gizmo::Control control_;
    SkyRole body_ = SkyRole::Sun;
    Grip grip_ = Grip::None;
    Scene start_;
    Scene startWithSun_;  ///< With a sun of its own, in place of a model's.
    std::optional<LocalTime> startClock_;
    mutable SunPaths paths_;
    gizmo::Angles startAngles_;
    Vec3 caster_{0};
    QPointF pointer_;
    std::optional<QPointF> warpedTo_;
    QElapsedTimer clock_;
    QTimer fade_;
};

}  // namespace airlight::editor
