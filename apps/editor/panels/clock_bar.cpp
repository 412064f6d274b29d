#include "panels/clock_bar.h"

#include <QGridLayout>
#include <QGuiApplication>

#include "qt_text.h"
#include "scene/daylight.h"

namespace airlight::editor {

using namespace almanac;

ClockBar::ClockBar(Document& document) : document_(document) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(10, 6, 10, 6);
    grid->setHorizontalSpacing(10);
    grid->setColumnStretch(1, 1);
    city_.setPlaceholderText(tr("City, as in Oslo"));
    time_.setPlaceholderText(tr("2026-03-21 sunset-30min"));
    minute_.setRange(0, (24 * 60) - 1);
    const std::array<std::tuple<QLineEdit*, QSlider*, QLabel*>, 2> rows{
        {{&city_, &date_, &dateText_}, {&time_, &minute_, &minuteText_}}};
    for (const auto& [field, slider, label] : rows) {
        const int row = field == &city_ ? 0 : 1;
        field->setFixedWidth(200);
        label->setFixedWidth(fontMetrics().horizontalAdvance("00 September 0000"));
        slider->setFocusPolicy(Qt::NoFocus);
        grid->addWidget(field, row, 0);
        grid->addWidget(slider, row, 1);
        grid->addWidget(label, row, 2);
        connect(slider, &QSlider::valueChanged, this, [this, moved = slider] { slide(*moved); });
        connect(slider, &QSlider::sliderReleased, this, [this] { document_.commit(tr("Move the clock")); });
    }
    setFocusProxy(&city_);
    connect(&city_, &QLineEdit::returnPressed, this, &ClockBar::chooseCity);
    connect(&time_, &QLineEdit::returnPressed, this, &ClockBar::typeTime);
    document_.follow(&Document::opened, this, [this] {
        city_.setModified(false);
        time_.setModified(false);
    });
    document_.follow(&Document::changed, this, &ClockBar::refresh);
    refresh();
}

void ClockBar::refresh() {
    const std::optional<Clock> clock = Clock::of(document_);
    const Place place = document_.scene().place.value_or(Place{});
    if (!city_.isModified()) city_.setText(qt(place.city));
    if (!time_.isModified()) time_.setText(qt(place.time));
    for (QWidget* control : std::initializer_list<QWidget*>{&time_, &date_, &minute_})
        control->setEnabled(clock.has_value());
    dateText_.setText(clock ? qt(longText(clock->wall().date)) : tr("Date"));
    minuteText_.setText(clock ? qt(clockText(clock->wall().seconds)) : tr("Time"));
    if (!clock) return;
    const auto [date, seconds] = clock->wall();
    const QSignalBlocker quietDate(date_);
    const QSignalBlocker quietMinute(minute_);
    date_.setRange(0, date.year().is_leap() ? 365 : 364);
    if (!date_.isSliderDown()) date_.setValue(daysBetween(date.year() / 1 / 1, date));
    if (!minute_.isSliderDown()) minute_.setValue(static_cast<int>(seconds / 60));
}

void ClockBar::slide(const QSlider& slider) {
    const std::optional<Clock> clock = Clock::of(document_);
    if (!clock) return;
    Scene scene = document_.scene();
    clock->set(scene, clock->locality.zone.nearestInstant(
                          {clock->wall().date.year() / 1 / 1 + date_.value(), 60.0 * minute_.value()}));
    document_.preview(scene);
    if (!slider.isSliderDown() && QGuiApplication::mouseButtons() == Qt::NoButton)
        document_.commit(tr("Move the clock"));
}

/// The wall clock keeps its reading.
void ClockBar::chooseCity() {
    Scene scene = document_.scene();
    const std::optional<Clock> before = Clock::of(document_);
    const Place old = scene.place.value_or(Place{});
    scene.place = {.north = old.north, .city = city_.text().trimmed().toStdString(), .weather = old.weather};
    const Result<void> set = capture([&] {
        const Locality locality(completed(*scene.place, libraryOf(document_.assets()).weather(scene).get()));
        const Instant instant =
            locality.zone.nearestInstant(before ? before->wall() : WallTime{locality.dateOf(now()), 12 * hour});
        Clock{locality, instant}.set(scene, instant);
    });
    city_.setModified(!set);
    if (!set) Q_EMIT document_.refused(set.error());
    if (set) document_.edit(scene, tr("Choose a city"));
}

/// A time alone keeps the date, and a date alone the time.
void ClockBar::typeTime() {
    const WallTime wall = Clock::of(document_)->wall();
    const std::string text = time_.text().trimmed().toStdString();
    const Result<TypedTime> typed = capture([&] { return parseTime(text); });
    Scene scene = document_.scene();
    scene.place->time = text;
    if (typed && !typed->date) scene.place->time = isoText(wall.date) + " " + text;
    if (typed && !typed->namesTime) scene.place->time += " " + clockText(wall.seconds);
    followTime(scene);
    time_.setModified(false);
    document_.edit(scene, tr("Set the time"));
}

}  // namespace airlight::editor
