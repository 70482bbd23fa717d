// The lexicon's page: the grid, the panel for the chosen cell, and the edits.

import { Grid } from "./grid.js";
import { $, STOPPED, complain, get, keepingFocus, pause, post } from "./server.js";

const IDLE = 1000; // Milliseconds between two looks at what other tabs have done.
const here = location.pathname;
const tab = crypto.randomUUID();
const layout = JSON.parse($("#grid").dataset.layout);
const columns = new Map(layout.columns);
const [field, filters] = [$("#form"), ["pos", "search", "show"]];
const json = async (path, query) => (await get(`${here}/${path}`, query)).json();
const fail = (error) => $("#alert").textContent || complain(error.message); // The first message says most.

let view = {};
let chosen = null; // The cell that the panel shows.
let typing = false;
let version = "";
let unsaved = 0;
let arrival = null;
let queue = Promise.resolve(); // Edits are sent in the order that they were made.

const grid = new Grid($("#grid"), {
  load: (start, count) => json("rows", { ...view, start, count }),
  onchange: showChosen,
  onerror: fail,
});

async function showView() {
  view = Object.fromEntries(filters.map((name) => [name, $(`#${name}`).value]));
  history.replaceState(null, "", `?${new URLSearchParams(view)}`);
  await grid.show(columns.get(view.pos));
}

async function goTo({ row, pos, tags }) {
  let { index } = await json("place", { ...view, row });
  if (index === null) {
    [$("#pos").value, $("#search").value, $("#show").value] = [pos, "", ""];
    await showView();
    ({ index } = await json("place", { ...view, row }));
  }
  grid.jump(index, grid.columns.findIndex(([own]) => own === tags));
  await grid.settled();
}

// While the user is in the field, neither its text nor the cell that it is meant for changes under their hands.
function showChosen() {
  if (typing || document.activeElement === field) showDetails();
  else takeChosen();
}

function takeChosen() {
  const [row, { column }] = [grid.row(), grid.at];
  chosen = row && { row, column, tags: grid.columns[column][0], text: row.cells[column][0], kind: row.cells[column][1] };
  const closed = !chosen || chosen.kind === "closed";
  for (const control of $("#editor").elements) control.disabled = closed;
  $("#reject").disabled = closed || !chosen.text;
  const lemma = Object.assign(document.createElement("bdi"), { textContent: row?.lemma });
  $("#chosen").replaceChildren(...(row ? [lemma, `: ${grid.columns[column][1]}`] : ["Choose a cell"]));
  if (!typing) field.value = chosen?.text ?? "";
  showDetails();
}

let detailed = "";
async function showDetails() {
  const box = $("#details");
  const wanted = () => (chosen ? JSON.stringify([chosen.row.row, chosen.tags, chosen.text, version]) : "");
  if (box.ariaBusy) return;
  box.ariaBusy = "true";
  while (detailed !== wanted()) {
    detailed = wanted();
    const cell = chosen;
    const html = cell ? await get(`${here}/cell`, { row: cell.row.row, tags: cell.tags }).then((answer) => answer.text(), () => "") : "";
    if (detailed === wanted()) fill(box, html);
  }
  box.ariaBusy = null;
}

function fill(box, html) {
  if (box.html !== html) keepingFocus(() => (box.innerHTML = box.html = html));
}

function save(path, values, then, otherwise = null) {
  unsaved += 1;
  grid.box.ariaBusy = true;
  complain("");
  $("#saved").textContent = "Saving…";
  queue = queue.then(async () => {
    let said = "Not saved";
    try {
      said = await then(await post(`${here}/${path}`, { ...values, tab, reading: layout.reading }));
    } catch (error) {
      const typed = values.action === "confirm" ? ` (“${Object.values(values.cells).join(", ")}” was not saved.)` : "";
      complain(error.message + typed);
      otherwise?.();
    }
    unsaved -= 1;
    if (unsaved) return;
    $("#saved").textContent = said;
    version = crypto.randomUUID(); // The rows are out of date.
    showDetails();
    // A confirmed form is on the screen already, so the rows are fetched only once, with the new guesses.
    const wait = Number(values.action === "confirm" && said === "Saved");
    Promise.allSettled([following]).then(() => catchUp(wait)).catch(() => {});
  });
}

// `texts` has the text for each column of the row.
function edit(action, row, texts) {
  const cells = Object.fromEntries(texts.map(([column, text]) => [grid.columns[column][0], text]));
  const before = [...row.cells];
  const rubOut = () => texts.forEach(([column]) => grid.pencil(row, column, before[column]));
  save("edit", { action, row: row.row, seen: row.revision, cells }, () => "Saved", rubOut);
  leaveField();
  for (const [column, text] of texts) grid.pencil(row, column, action === "confirm" && text ? [text, "confirmed"] : ["", "gap"]);
}

const accept = (text) => chosen && edit("confirm", chosen.row, [[chosen.column, text.trim()]]);
const reject = () => chosen?.text && edit("reject", chosen.row, [[chosen.column, chosen.text]]);

function acceptRow() {
  const guesses = [...(grid.row()?.cells.entries() ?? [])].filter(([, [, kind]]) => kind === "guess");
  if (guesses.length) edit("confirm", grid.row(), guesses.map(([column, [text]]) => [column, text]));
}

function turn(way) {
  leaveField();
  save(way, {}, async ({ cell, name }) => {
    if (cell) await goTo(cell);
    return name ? `${way === "undo" ? "Undone" : "Redone"}: ${name}` : "Saved";
  });
}

function enterField() {
  field.focus();
  field.select();
}

function leaveField() {
  typing = false;
  grid.box.focus();
  showChosen();
}

// Go to a cell, or else to the one that the button `next` names after the last edit. The user may type on the way.
function ask(cell, next) {
  if (typing) accept(field.value);
  [chosen, field.value, field.disabled] = [null, "", false];
  enterField();
  arrival = (async () => {
    await queue;
    if (!cell) await look(1);
    cell ??= $(next)?.dataset;
    if (!cell) return leaveField();
    await goTo(cell);
    takeChosen();
    if (!typing) field.select();
  })().catch(fail);
}

// Show what has changed, and say whether new guesses are still to come. With `wait`, wait a while for them.
async function look(wait) {
  const state = await json("state", { wait });
  if ($("#alert").textContent === STOPPED) complain("");
  if (state.reading !== layout.reading) location.reload();
  $("#undo").ariaDisabled = !state.undo;
  $("#redo").ariaDisabled = !state.redo;
  fill($("#summary"), state.summary);
  fill($("#next"), state.next);
  if (state.version !== version && !unsaved) {
    version = state.version;
    await grid.refresh();
  }
  return state.guessing;
}

let following = null;
function catchUp(wait = 0) {
  return (following ??= (async () => {
    while (await look(wait)) wait = 1;
    grid.box.ariaBusy = unsaved > 0;
  })().finally(() => (following = null)));
}

grid.box.addEventListener("keydown", (event) => {
  const { key, shiftKey } = event;
  const { index, column } = grid.at;
  const control = (event.ctrlKey || event.metaKey) && !event.altKey; // Both together are AltGr, which types letters.
  const move = (down, right) => () => grid.choose(index + down, column + right);
  const far = control ? Infinity : 1;
  const actions = {
    ArrowDown: move(far, 0),
    ArrowUp: move(-far, 0),
    ArrowRight: move(0, far),
    ArrowLeft: move(0, -far),
    PageDown: move(grid.page, 0),
    PageUp: move(-grid.page, 0),
    Home: move(control ? -Infinity : 0, -Infinity),
    End: move(control ? Infinity : 0, Infinity),
    Enter: control ? acceptRow : enterField,
    F2: enterField,
    Delete: reject,
    Backspace: reject,
    " ": () => ask(null, "#ask-1"),
    F8: () => ask(null, "#check"),
  };
  // On a keyboard without Latin letters, a shortcut goes by the place of its key.
  const letter = (/^[a-z]$/i.test(key) ? key : event.code.replace("Key", "")).toLowerCase();
  const shortcuts = { z: () => turn(shiftKey ? "redo" : "undo"), y: () => turn("redo") };
  const action = (control && shortcuts[letter]) || actions[key];
  if (action) {
    event.preventDefault();
    action();
  } else if (control ? letter === "v" : [...key].length === 1 || ["Dead", "Process"].includes(key)) {
    enterField(); // The key then lands in the field.
  }
});
grid.box.addEventListener("dblclick", enterField);
// As in a spreadsheet, a click on another cell keeps what was typed.
grid.box.addEventListener("pointerdown", ({ target }) => {
  if (target.closest("[role=gridcell]")) typing ? accept(field.value) : leaveField();
});

field.addEventListener("input", () => (typing = true));
$("aside").addEventListener("keydown", ({ key, isComposing }) => key === "Escape" && !isComposing && leaveField());
$("#editor").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!chosen) await arrival;
  if (field.value.trim() || chosen?.text) accept(field.value);
  else leaveField();
});
$("#reject").addEventListener("click", reject);
$("#none").addEventListener("click", () => accept("—"));
$("#details").addEventListener("click", ({ target }) => {
  const offer = target.closest("[data-form]");
  if (offer && !$("#details").ariaBusy) accept(offer.dataset.form);
});
$("#next").addEventListener("click", ({ target }) => {
  const button = target.closest("[data-row]");
  if (button) ask({ ...button.dataset });
});
for (const way of ["undo", "redo"]) $(`#${way}`).addEventListener("click", () => turn(way));
$("#search").addEventListener("keydown", ({ key }) => ["Enter", "ArrowDown"].includes(key) && grid.box.focus());
addEventListener("beforeunload", (event) => (unsaved || typing) && event.preventDefault());

const query = new URLSearchParams(location.search);
for (const name of filters) {
  const control = $(`#${name}`);
  if (query.has(name)) control.value = query.get(name);
  if (control.selectedIndex < 0) control.selectedIndex = 0;
  control.addEventListener("input", () => {
    if (typing) accept(field.value);
    control.focus();
    showView();
  });
}
await showView();
if (document.activeElement === document.body) grid.box.focus();
for (;;) {
  if (!document.hidden) await catchUp().catch(fail);
  await pause(IDLE);
}
