// Adds Check to a worksheet on an exported site. Nothing more is loaded until it is pressed.

/**
 * @param {Sheet & {paper: object, bar: HTMLElement}} sheet
 * @param {Python} python
 */
function addCheck(sheet, python) {
  const paper = JSON.stringify(sheet.paper);
  const verdicts = new Verdicts(sheet, (body) => python.respond({ paper, method: "POST", address: "/check", body }));
  const button = element("button", { type: "button", id: "check" }, "Check");
  button.addEventListener("click", () => verdicts.check().catch((error) => sheet.say(error.message)));
  find(sheet.bar, "button.main", HTMLElement).before(button);
  python.onProgress(loadingBar(sheet.bar));
}
