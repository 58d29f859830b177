// One task's trials, two side by side.
const loaded = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

async function unpack(place) {
  await loaded;
  const bytes = Uint8Array.from(atob(byId(`task-${place}`).textContent), (c) => c.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

function fold(title, open, content) {
  return make("details", { open }, make("summary", {}, title), content);
}

const block = (text) => make("pre", { tabIndex: 0 }, text || "[empty]");
const badge = (outcome, text) => make("span", { className: `badge ${outcome}` }, text);

function checkItem(check) {
  const said = [check.question, check.message ?? check.kind, ...(check.frames ?? [])]
    .filter(Boolean).join("\n");
  const sign = Object.assign(badge(check.outcome, signs[check.outcome]), { title: check.outcome });
  return make("li", {}, sign, ` ${check.name}`, said && block(said));
}

function describe(trial, prompts) {
  const facts = trial.facts.map(([name, value]) =>
    make("span", {}, make("span", { className: "quiet" }, `${name} `), value));
  const outcome = badge(trial.outcome, `${signs[trial.outcome]} ${trial.outcome}`);
  const checks = make("ul", { className: "checks" }, ...trial.checks.map(checkItem));
  return make("div", {},
    make("p", { className: "facts" }, outcome, ...facts),
    trial.reason && make("p", { className: "reason" }, trial.reason),
    ...trial.texts.map(([title, text], place) => fold(title, place === 0, block(text))),
    trial.checks.length > 0 && fold("Checks", trial.outcome !== "passed", checks),
    trial.prompt && fold("Prompt", false, block(prompts[trial.prompt])));
}

function side({ trials, prompts }, first, label) {
  const hasRepeats = trials.some((trial) => trial.repeat);
  const choice = make("select", { ariaLabel: label }, ...trials.map((trial) => {
    const [model, condition] = index.arms[trial.arm];
    const repeat = hasRepeats ? ` #${trial.repeat}` : "";
    const text = `${signs[trial.outcome]} ${condition}${repeat} · ${model}`;
    return make("option", { selected: trial === first }, text);
  }));
  const pane = make("div", { className: "side" }, choice, describe(first, prompts));
  choice.addEventListener("change", () =>
    pane.lastChild.replaceWith(describe(trials[choice.selectedIndex], prompts)));
  return pane;
}

async function openTrial(place, arm) {
  const task = await unpack(place);
  const own = task.trials.filter((trial) => trial.arm === arm);
  const chosen = own.find((trial) => trial.outcome === "failed") ?? own[0];
  // The most telling neighbour: the same model, another condition, and if possible another outcome.
  const distance = (trial) =>
    4 * (index.arms[trial.arm][0] !== index.arms[arm][0]) + 2 * (trial.arm === arm) +
    (trial.outcome === chosen.outcome);
  const [other] = task.trials.filter((trial) => trial !== chosen)
    .sort((a, b) => distance(a) - distance(b) || a.arm - b.arm);
  byId("trial-title").textContent = index.tasks[place].id;
  byId("sides").replaceChildren(side(task, chosen, "Trial"));
  if (other) byId("sides").append(side(task, other, "Trial beside it"));
  byId("trial").showModal();
}
