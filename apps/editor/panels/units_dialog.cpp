#include "panels/units_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>

#include "assets/import/units.h"
#include "qt_text.h"

namespace airlight::editor {
namespace {

/// Width, height and depth, in a unit that suits the largest.
QString describeSize(Vec3 metres) {
    const double longest = largest(metres);
    const auto [unit, name] = longest < 0.1    ? std::pair(0.001, "mm")
                              : longest < 1    ? std::pair(0.01, "cm")
                              : longest < 5000 ? std::pair(1.0, "m")
                                               : std::pair(1000.0, "km");
    const auto length = [&, scale = unit, label = name](double value) {
        return QString("%1 %2").arg(value / scale, 0, 'g', 4).arg(label);
    };
    return QObject::tr("%1 wide, %2 high, %3 deep").arg(length(metres.x), length(metres.y), length(metres.z));
}

}  // namespace

bool lacksUnits(const Document& document, std::size_t model) {
    const std::vector<Model>& models = document.scene().models;
    return model < models.size() && !models[model].units &&
           !libraryOf(document.assets()).model(models[model].file)->metresPerUnit;
}

UnitsDialog::UnitsDialog(Document& document, std::size_t model, QWidget& window)
    : QDialog(&window), document_(document), model_(model), file_(document.scene().models.at(model).file) {
    setWindowTitle(tr("Units and up axis"));
    setAttribute(Qt::WA_DeleteOnClose);
    const Bounds bounds = boundsOf(*libraryOf(document.assets()).model(file_));
    const UnitsGuess guess = guessUnits(file_, bounds);
    size_ = bounds.size();
    // Both lists are in the order of their enums.
    units_.addItems({tr("Metres"), tr("Centimetres"), tr("Millimetres"), tr("Kilometres"), tr("Inches"), tr("Feet")});
    units_.setCurrentIndex(static_cast<int>(guess.units));
    up_.addItems({"Y", "Z", "X"});
    up_.setCurrentIndex(static_cast<int>(document.scene().models[model].up.value_or(guess.up)));

    auto* question = new QLabel(
        tr("%1 gives no units or up axis.\nIt measures %2 × %3 × %4 along X, Y and Z.")
            .arg(qt(file_.filename()), QString::number(size_.x), QString::number(size_.y), QString::number(size_.z)));
    question->setTextFormat(Qt::PlainText);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(this);
    form->setSpacing(10);
    form->addRow(question);
    form->addRow(tr("&Units"), &units_);
    form->addRow(tr("Up &axis"), &up_);
    form->addRow(tr("Size"), &sizeLabel_);
    form->addRow(buttons);
    sizeLabel_.setMinimumWidth(fontMetrics().horizontalAdvance(describeSize(Vec3(0.08888))));

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    for (const QComboBox* list : {&units_, &up_})
        connect(list, &QComboBox::currentIndexChanged, this, &UnitsDialog::showChoice);
    connect(this, &QDialog::finished, this, [this](int answer) {
        answer == Accepted ? document_.commit(tr("Units and up axis")) : document_.cancel();
        Q_EMIT showed();
        Q_EMIT settled();
    });
}

void UnitsDialog::ask() {
    showChoice();
    // In a corner, so that the model stays in sight.
    move(parentWidget()->mapToGlobal(parentWidget()->rect().bottomRight()) -
         QPoint(sizeHint().width() + 24, sizeHint().height() + 64));
    open();
    units_.setFocus();
}

void UnitsDialog::showChoice() {
    const auto units = static_cast<Units>(units_.currentIndex());
    const auto up = static_cast<UpAxis>(up_.currentIndex());
    sizeLabel_.setText(describeSize(glm::abs(uprighting(up) * size_) * metresIn(units)));
    Scene scene = document_.scene();
    // A file that was opening in the background may have replaced the scene.
    if (model_ >= scene.models.size() || scene.models[model_].file != file_) return;
    scene.models[model_].units = units;
    scene.models[model_].up = up;
    document_.preview(scene);
    Q_EMIT showed();
}

}  // namespace airlight::editor
