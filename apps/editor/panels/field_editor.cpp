#include "panels/field_editor.h"

#include <QColorDialog>
#include <QFileDialog>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QWheelEvent>
#include <cmath>

#include "document/scene_edits.h"
#include "qt_text.h"

namespace airlight::editor {
namespace {

constexpr int sliderSteps = 1000;

/// The wheel scrolls the inspector, and never changes a value that happens to pass under the pointer.
template <class Widget>
class Unscrolled : public Widget {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// Undo belongs to the scene, except while something is being typed.
class TextField : public QLineEdit {
protected:
    bool event(QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride || isModified()) return QLineEdit::event(event);
        const auto& keys = *static_cast<QKeyEvent*>(event);
        const bool history = keys.matches(QKeySequence::Undo) || keys.matches(QKeySequence::Redo) ||
                             keys.keyCombination() == (Qt::CTRL | Qt::Key_Y);
        return !history && QLineEdit::event(event);
    }
};

bool isLogarithmic(Interval range) { return range.low > 0 && range.high / range.low >= 100; }

QString shortText(double number) { return QString::number(number, 'g', 7); }

/// A colour brighter than white keeps its brightness apart from its hue.
double brightnessOf(const Numbers& rgb) { return glm::max(1.0, std::ranges::max(rgb)); }

QColor swatchColor(const Numbers& rgb) {
    const auto code = [&](std::size_t i) { return static_cast<float>(srgbFromLinear(rgb[i] / brightnessOf(rgb))); };
    return QColor::fromRgbF(code(0), code(1), code(2));
}

}  // namespace

FieldEditor::FieldEditor(const FieldInfo& field) : field_(field) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    switch (field.kind) {
        case FieldKind::Flag:
            row->addWidget(check_ = new QCheckBox);
            connect(check_, &QCheckBox::clicked, this, [this](bool on) { Q_EMIT chosen(on); });
            break;
        case FieldKind::Choice:
            row->addWidget(combo_ = new Unscrolled<QComboBox>);
            for (const std::string_view name : field.names) combo_->addItem(qt(name));
            combo_->setPlaceholderText(qt(field.unsetMeaning));
            connect(combo_, &QComboBox::textActivated, this,
                    [this](const QString& name) { Q_EMIT chosen(name.toStdString()); });
            break;
        case FieldKind::Color:
            connect(swatch_ = addButton({}, tr("Pick a colour")), &QToolButton::clicked, this, &FieldEditor::pickColor);
            swatch_->setFixedSize(24, 22);
            addTexts(3);
            break;
        case FieldKind::Vector:
        case FieldKind::Size: addTexts(static_cast<int>(field.components)); break;
        default: addTexts(1);
    }
    if (field.kind == FieldKind::Path)
        connect(addButton("…", tr("Choose a file")), &QToolButton::clicked, this, &FieldEditor::pickFile);
    if ((field.kind == FieldKind::Number || field.kind == FieldKind::Integer) && std::isfinite(field.sliderRange.low))
        addSlider();
    setFocusProxy(texts_.empty() ? row->itemAt(0)->widget() : texts_.front());
}

QToolButton* FieldEditor::addButton(const QString& text, const QString& tip) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(tip);
    layout()->addWidget(button);
    return button;
}

void FieldEditor::addTexts(int count) {
    for (int i = 0; i < count; ++i) {
        auto* text = texts_.emplace_back(new TextField);
        text->setMinimumWidth(36);
        text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        layout()->addWidget(text);
        connect(text, &QLineEdit::editingFinished, this, [this, i] { textEdited(i); });
    }
}

void FieldEditor::addSlider() {
    slider_ = new Unscrolled<QSlider>;
    slider_->setOrientation(Qt::Horizontal);
    slider_->setRange(0, sliderSteps);
    slider_->setPageStep(sliderSteps / 20);
    slider_->setFocusPolicy(Qt::NoFocus);
    texts_.front()->setFixedWidth(68);
    texts_.front()->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    static_cast<QHBoxLayout*>(layout())->insertWidget(0, slider_, 1);
    connect(slider_, &QSlider::valueChanged, this, [this](int position) {
        Q_EMIT previewed(sliderValue(position));
        if (!slider_->isSliderDown() && QGuiApplication::mouseButtons() == Qt::NoButton) Q_EMIT settled();
    });
    connect(slider_, &QSlider::sliderPressed, this, &QWidget::grabKeyboard);
    connect(slider_, &QSlider::sliderReleased, this, &QWidget::releaseKeyboard);
    connect(slider_, &QSlider::sliderReleased, this, &FieldEditor::settled);
}

void FieldEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape || slider_ == nullptr || !slider_->isSliderDown()) return event->ignore();
    Q_EMIT abandoned();
    // A slider that is disabled lets go of the mouse.
    slider_->setEnabled(false);
    slider_->setEnabled(true);
    display(unset_ ? Value() : Value(shown_), Value(shown_));
}

double FieldEditor::sliderShare(double value) const {
    const auto [low, high] = field_.sliderRange;
    const double held = glm::clamp(value, low, high);
    return isLogarithmic(field_.sliderRange) ? std::log(held / low) / std::log(high / low)
                                             : (held - low) / (high - low);
}

double FieldEditor::sliderValue(int position) const {
    const auto [low, high] = field_.sliderRange;
    const double share = static_cast<double>(position) / sliderSteps;
    const bool logarithmic = isLogarithmic(field_.sliderRange);
    const double value = logarithmic ? low * std::pow(high / low, share) : glm::mix(low, high, share);
    return field_.kind == FieldKind::Integer ? std::round(value)
                                             : tidy(value, logarithmic ? 10 * value : 2 * (high - low));
}

void FieldEditor::textEdited(std::size_t index) {
    QLineEdit& text = *texts_[index];
    if (!text.isModified()) return;
    text.setModified(false);
    const std::string typed = text.text().trimmed().toStdString();
    const Result<Value> value =
        capture([&] { return typed.empty() && field_.optional ? Value() : read(typed, index); });
    if (value) Q_EMIT chosen(*value);
    if (!value) Q_EMIT refused(value.error());
}

Value FieldEditor::read(const std::string& typed, std::size_t index) const {
    Value value = field_.parse(typed);
    if (texts_.size() == 1) return value;
    const Result<double> part = readQuantity(typed, field_.unitName);
    if (part && field_.kind != FieldKind::Color) value = *part;
    if (const auto* number = std::get_if<double>(&value)) {
        Numbers numbers = std::holds_alternative<Numbers>(shown_) ? std::get<Numbers>(shown_) : Numbers(texts_.size());
        numbers[index] = *number;
        return numbers;
    }
    // A box is for one number, so "1,5" is a decimal comma before it is a pair.
    if (std::ranges::count(typed, ',') == 1 && typed.find(", ") == std::string::npos && !typed.starts_with('[')) {
        if (field_.kind != FieldKind::Size) unwrap(part);
        unwrap(readQuantities(typed, field_.unitName));
    }
    return value;
}

void FieldEditor::pickColor() {
    const Numbers before = std::holds_alternative<Numbers>(shown_) ? std::get<Numbers>(shown_) : Numbers(3, 1);
    QColorDialog dialog(swatchColor(before), window());
    connect(&dialog, &QColorDialog::currentColorChanged, this, [&](const QColor& color) {
        const auto level = [&](double code) {
            return tidy(brightnessOf(before) * linearFromSrgb(code), brightnessOf(before) / 2);
        };
        Q_EMIT previewed(Numbers{level(color.redF()), level(color.greenF()), level(color.blueF())});
    });
    if (dialog.exec() == QDialog::Accepted) {
        Q_EMIT settled();
    } else {
        Q_EMIT abandoned();
    }
}

void FieldEditor::pickFile() {
    const QString file = QFileDialog::getOpenFileName(window(), tr("Choose a file"), texts_.front()->text());
    if (!file.isEmpty()) Q_EMIT chosen(file.toStdString());
}

void FieldEditor::display(const Value& value, const Value& standIn) {
    const bool unset = unset_ = value.index() == 0;
    // A change from elsewhere wins over half-typed text.
    const bool changed = std::exchange(shown_, unset ? standIn : value) != (unset ? standIn : value);
    const auto* number = std::get_if<double>(&shown_);
    const auto* numbers = std::get_if<Numbers>(&shown_);
    const auto* words = std::get_if<std::string>(&shown_);
    if (check_ != nullptr) check_->setChecked(shown_ == Value(true));
    if (combo_ != nullptr) combo_->setCurrentIndex(words != nullptr ? combo_->findText(qt(*words)) : -1);
    if (swatch_ != nullptr) {
        swatch_->setStyleSheet("border-radius: 4px; background: " +
                               swatchColor(numbers != nullptr ? *numbers : Numbers(3, 1)).name());
    }
    if (slider_ != nullptr && !slider_->isSliderDown()) {
        const QSignalBlocker quiet(slider_);
        slider_->setValue(number != nullptr ? static_cast<int>(std::lround(sliderSteps * sliderShare(*number))) : 0);
    }
    displayTexts(changed);
}

void FieldEditor::displayTexts(bool overTyping) {
    const auto* number = std::get_if<double>(&shown_);
    const auto* numbers = std::get_if<Numbers>(&shown_);
    const auto* words = std::get_if<std::string>(&shown_);
    for (std::size_t i = 0; i < texts_.size(); ++i) {
        QString text = texts_.size() == 1 ? qt(field_.unsetMeaning) : "–";
        if (number != nullptr) text = shortText(*number);
        if (numbers != nullptr) text = shortText(tidy(numbers->at(i), 1e-9));
        if (words != nullptr) text = qt(*words);
        texts_[i]->setPlaceholderText(unset_ ? std::exchange(text, {}) : QString());
        if (texts_[i]->isModified() ? !overTyping : texts_[i]->text() == text) continue;
        texts_[i]->setText(text);
        texts_[i]->setCursorPosition(field_.kind == FieldKind::Path ? static_cast<int>(text.size()) : 0);
    }
}

}  // namespace airlight::editor
