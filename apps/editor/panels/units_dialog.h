// Asks for the units and up axis of a model that may be wrong in them. The scene shows each choice at once.
#pragma once

#include <QComboBox>
#include <QDialog>
#include <QLabel>

#include "document/document.h"

namespace airlight::editor {

/// Whether the scene has this model and gives it no units, and its file gives none or unlikely ones.
bool needsUnits(const Document& document, std::size_t model);

class UnitsDialog : public QDialog {
    Q_OBJECT

public:
    UnitsDialog(Document& document, std::size_t model, QWidget& window);

    /// Returns at once. The answer is one undo step, and the dialog deletes itself after it.
    void ask();

Q_SIGNALS:
    void settled();

private:
    void showChoice();

    Document& document_;
    std::size_t model_;
    std::filesystem::path file_;
    ModelUnits given_;
    QComboBox units_, up_;
    QLabel sizeLabel_;
};

}  // namespace airlight::editor
