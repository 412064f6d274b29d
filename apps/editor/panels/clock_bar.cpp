#include "panels/clock_bar.h"

#include <QGridLayout>
#include <QGuiApplication>

#include "qt_text.h"

namespace airlight::editor {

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
    const std::optional<LocalTime> clock = clockOf(document_);
    const Place place = document_.scene().place.value_or(Place{});
    if (!city_.isModified()) city_.setText(qt(place.city));
    if (!time_.isModified()) time_.setText(qt(place.time));
    for (QWidget* control : std::initializer_list<QWidget*>{&time_, &date_, &minute_})
        control->setEnabled(clock.has_value());
    dateText_.setText(clock ? qt(clock->longDate()) : tr("Date"));
    minuteText_.setText(clock ? qt(clock->clock()) : tr("Time"));
    if (!clock) return;
    const LocalTime::Date date = clock->date();
    const auto days = std::chrono::sys_days(date) - std::chrono::sys_days(date.year() / 1 / 1);
    const QSignalBlocker quietDate(date_);
    const QSignalBlocker quietMinute(minute_);
    date_.setRange(0, date.year().is_leap() ? 365 : 364);
    if (!date_.isSliderDown()) date_.setValue(static_cast<int>(days.count()));
    if (!minute_.isSliderDown()) minute_.setValue(static_cast<int>(clock->secondsOfDay() / 60));
}

void ClockBar::slide(const QSlider& slider) {
    const std::optional<LocalTime> clock = clockOf(document_);
    if (!clock) return;
    Scene scene = document_.scene();
    const auto date = std::chrono::sys_days(clock->date().year() / 1 / 1) + std::chrono::days(date_.value());
    unwrap(unwrap(clock->at(date, 60.0 * minute_.value())).applyTo(scene));
    document_.preview(scene);
    if (!slider.isSliderDown() && QGuiApplication::mouseButtons() == Qt::NoButton)
        document_.commit(tr("Move the clock"));
}

/// The wall clock keeps its reading.
void ClockBar::chooseCity() {
    Scene scene = document_.scene();
    const std::optional<LocalTime> before = clockOf(document_);
    const Place old = scene.place.value_or(Place{});
    scene.place = {.north = old.north, .city = city_.text().trimmed().toStdString(), .weather = old.weather};
    const Result<void> set = capture([&] {
        const LocalTime noon = unwrap(LocalTime::of(scene, document_.assets()));
        unwrap((before ? unwrap(noon.at(before->date(), before->secondsOfDay())) : noon).applyTo(scene));
    });
    city_.setModified(!set);
    if (!set) Q_EMIT document_.refused(set.error());
    if (set) document_.edit(scene, tr("Choose a city"));
}

/// A time alone keeps the date, and a date alone the time.
void ClockBar::typeTime() {
    Scene scene = document_.scene();
    scene.place->time = clockOf(document_)->completed(time_.text().trimmed().toStdString());
    followTime(scene);
    time_.setModified(false);
    document_.edit(scene, tr("Set the time"));
}

}  // namespace airlight::editor
