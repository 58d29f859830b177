// The grid of tasks by condition. Only one page of it exists at a time, so any run opens quickly.
const PAGE_ROWS = 20;
const grid = byId("grid");
let firstRow = 0;

const tally = (cell, letter) => cell.split(letter).length - 1;
const scored = (cell) => cell.length - tally(cell, "u");

function conditionsDiffer(cells, arms) {
  const rates = new Map();
  return cells.some((cell, place) => {
    if (!scored(cell)) return false;
    const [model] = index.arms[arms[place]];
    const rate = tally(cell, "p") / scored(cell);
    if (!rates.has(model)) rates.set(model, rate);
    return rates.get(model) !== rate;
  });
}

const shows = {
  all: () => true,
  differ: conditionsDiffer,
  failed: (cells) => cells.some((cell) => cell.includes("f")),
  never: (cells) => !cells.some((cell) => cell.includes("p")),
  flaky: (cells) => cells.some((cell) => cell.includes("p") && cell.includes("f")),
  unscored: (cells) => cells.some((cell) => cell.includes("u")),
};

function cellOf(place, arm) {
  const task = index.tasks[place];
  const cell = task.cells[arm];
  if (!cell) return make("td", {});
  const passes = tally(cell, "p");
  const unscored = tally(cell, "u");
  let className = "mixed";
  if (!scored(cell)) className = "unscored";
  else if (!passes) className = "failed";
  else if (passes === scored(cell)) className = "passed";
  const isSingle = cell.length === 1 || !scored(cell);
  const text = isSingle ? signs[className] : `${passes}/${scored(cell)}${unscored ? "?" : ""}`;
  const said = isSingle ? className : `${passes} of ${scored(cell)} passed, ${unscored} unscored`;
  const ariaLabel = `${task.id}, ${index.arms[arm].join(" ")}: ${said}`;
  const onclick = () => openTrial(place, arm);
  return make("td", {}, make("button", { className, ariaLabel, onclick, tabIndex: -1 }, text));
}

function headOf(arms) {
  const models = arms.map((arm) => index.arms[arm][0]);
  const modelCells = [...new Set(models)].map((model) =>
    make("th", { colSpan: models.filter((each) => each === model).length }, model));
  const conditionCells = arms.map((arm) =>
    make("th", { scope: "col" }, make("span", { className: "condition" }, index.arms[arm][1])));
  return make("thead", {},
    modelCells.length > 1 && make("tr", {}, make("td", {}), ...modelCells),
    make("tr", {}, make("td", {}), ...conditionCells));
}

function draw(from) {
  const [find, track, model, show] = ["find", "track", "model", "show"].map((id) => byId(id).value);
  const words = find.toLowerCase().split(/\s+/);
  const arms = [...index.arms.keys()].filter((arm) => !model || index.arms[arm][0] === model);
  const places = [...index.tasks.keys()].filter((place) => {
    const task = index.tasks[place];
    return (!track || task.track === track) && words.every((word) => task.words.includes(word)) &&
      shows[show](arms.map((arm) => task.cells[arm]), arms);
  });
  firstRow = from;
  const page = places.slice(from, from + PAGE_ROWS);
  grid.className = arms.length > 9 ? "wide" : "";
  grid.replaceChildren(headOf(arms), make("tbody", {}, ...page.map((place) =>
    make("tr", {}, make("th", { scope: "row" }, index.tasks[place].id,
      index.tasks[place].imported && make("span", { className: "quiet" }, " · imported judge")),
      ...arms.map((arm) => cellOf(place, arm))))));
  grid.querySelector("button")?.setAttribute("tabindex", "0");
  byId("shown").textContent =
    page.length ? `${from + 1}–${from + page.length} of ${places.length}` : "No task matches";
  byId("previous").disabled = from === 0;
  byId("next").disabled = from + PAGE_ROWS >= places.length;
}

byId("filters").addEventListener("input", () => draw(0));
byId("previous").addEventListener("click", () => draw(firstRow - PAGE_ROWS));
byId("next").addEventListener("click", () => draw(firstRow + PAGE_ROWS));

// The grid is one stop for Tab, and the arrows move inside it.
grid.addEventListener("focusin", ({ target }) => {
  grid.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  target.tabIndex = 0;
});
grid.addEventListener("keydown", (event) => {
  const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const step = steps[event.key];
  if (!step) return;
  event.preventDefault();
  let cell = event.target.closest("td");
  do {
    cell = grid.rows[cell.parentNode.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]];
  } while (cell && !cell.querySelector("button"));
  cell?.querySelector("button").focus();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("find") || byId("trial").open) return;
  event.preventDefault();
  byId("find").focus();
});

draw(0);
