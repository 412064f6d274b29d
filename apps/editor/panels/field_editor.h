// The widgets for one field, chosen by its kind.
#pragma once

#include <airlight/fields.h>

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QSlider>
#include <QToolButton>

namespace airlight::editor {

class FieldEditor : public QWidget {
    Q_OBJECT

public:
    explicit FieldEditor(const FieldInfo& field);

    /// An unset field shows `standIn`, dimmed: what applies in its place.
    void display(const Value& value, const Value& standIn);

Q_SIGNALS:
    /// The value is as typed, and is not yet checked.
    void chosen(const airlight::Value& value);

    void refused(const airlight::Diagnostic& why);

    /// A step of a drag, which ends in settled() or abandoned().
    void previewed(const airlight::Value& value);
    void settled();
    void abandoned();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addSlider();
    void addTexts(int count);
    QToolButton* addButton(const QString& text, const QString& tip);
    void displayTexts(bool overTyping);
    void pickColor();
    void pickFile();
    void textEdited(std::size_t index);
    Value read(const std::string& typed, std::size_t index) const;
    double sliderShare(double value) const;
    double sliderValue(int position) const;

    const FieldInfo& field_;
    Value shown_;
    bool unset_ = false;
    QCheckBox* check_ = nullptr;
    QComboBox* combo_ = nullptr;
    QSlider* slider_ = nullptr;
    QToolButton* swatch_ = nullptr;
    std::vector<QLineEdit*> texts_;
};

}  // namespace airlight::editor
