// The selection's keys, built from its field table.
#pragma once

#include <QGridLayout>
#include <QLabel>
#include <QScrollArea>

#include "document/document.h"
#include "panels/field_editor.h"
#include "panels/histogram.h"
#include "panels/material_swatches.h"
#include "panels/polar_plot.h"

namespace airlight::editor {

class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Document& document);

    void focusFirstField();

    /// It shows over the keys of the exposure.
    Histogram histogram;

    /// Gives each key that can be animated a button that sets a keyframe.
    void offerKeyframes(bool offering);
    QSize sizeHint() const override { return {370, 600}; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Row {
        std::string key;  ///< Dotted, from the selection.
        const FieldInfo* field;
        Value initial;
        QLabel* label;
        FieldEditor* editor;
        QToolButton* reset;
        QToolButton* keyframe;
    };

    /// The heading of a table that may be absent, such as a fog's noise.
    struct Switch {
        std::string key;
        QCheckBox* box;
    };

    void rebuild();
    void addSwitch(QGridLayout& grid, const FieldInfo& field, const std::string& key);
    void addRows(QGridLayout& grid, const FieldInfo& table, const std::string& prefix);
    void addRow(QGridLayout& grid, const FieldInfo& field, const std::string& key);
    void refresh();
    void refreshPlot();
    bool applies(Scene& scene, const std::string& owner, const Row& row) const;
    void refreshSize();
    void toggleKeyframe(const std::string& key);
    std::string trackOf(const std::string& key) const;
    void change(const Selection& selection, const FieldInfo& field, const std::string& key, const Value& value,
                bool previewing);

    Document& document_;
    QLabel title_, size_, help_;
    PolarPlot plot_;
    MaterialSwatches swatches_{document_};
    QScrollArea scroll_;
    std::pair<int, Selection> subject_;  ///< The generation and the selection that the rows were made for.
    std::vector<Row> rows_;
    std::vector<Switch> switches_;
    bool offersKeyframes_ = false;
};

}  // namespace airlight::editor
