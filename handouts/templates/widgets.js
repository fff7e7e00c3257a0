// The widget for each sort of blank, by the name of its `control` in blanks.py.

/** @type {Record<string, (blank: Blank) => Widget>} */
const WIDGETS = {
  writing: writingWidget,
  number: numberWidget,
  "box-row": boxRowWidget,
  "open-row": openRowWidget,
  ticks: ticksWidget,
  "tick-rows": tickRowsWidget,
  selection: selectionWidget,
  tour: tourWidget,
  board: gameMoveWidget,
  stones: gameMoveWidget,
  "digit-grid": digitGridWidget,
  queens: queensWidget,
  intervals: intervalsWidget,
  crosses: crossesWidget,
  "leaf-order": leafOrderWidget,
  "child-order": childOrderWidget,
  path: pathWidget,
  values: tableWidget,
  windows: tableWidget,
  boxes: tableWidget,
  "new-counts": (blank) => tableWidget(blank, "/"),
};
