// The city, and sliders for the date and the time of day.
#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QSlider>

#include "document/clock.h"

namespace airlight::editor {

class ClockBar : public QWidget {
public:
    explicit ClockBar(Document& document);

private:
    void refresh();
    void chooseCity();
    void typeTime();
    void slide(const QSlider& slider);

    Document& document_;
    QLineEdit city_, time_;
    QSlider date_{Qt::Horizontal}, minute_{Qt::Horizontal};
    QLabel dateText_, minuteText_;
};

}  // namespace airlight::editor
