// Tables to search, filter, sort and open. A control only changes the address; `draw` then follows it.

const PAGE_ROWS = 25;
const SHORT_TABLE = 40; // Shown whole, without pages.
const TINY_TABLE = 10; // Shown without a search box.
const PHONE_LETTERS = 40; // A row with more text is stacked on a phone, or its words would lie off the screen.
const dialog = document.querySelector("dialog");

// The mean length of a column's text on the first page. Figures count for nothing, since they read best in columns.
function letters(column) {
  const first = column.kind === "text" ? column.values.slice(0, PAGE_ROWS) : [];
  return first.reduce((sum, value) => sum + format(value, column).length / first.length, 0);
}

class Table {
  constructor(root, number) {
    const { columns, values, links, details, holds } = JSON.parse(root.querySelector("script").textContent);
    Object.assign(this, { root, number, columns, links, holds, details: details.map((part) => new Details(part)) });
    columns.forEach((column, i) => prepare(Object.assign(column, { values: values[i] })));
    this.shown = columns.filter((column) => !column.hidden);
    this.keys = (details[0]?.on ?? []).map((name) => this.column(name));
    this.rows = Array.from(values[0] ?? [], (_, row) => row);
    this.pageRows = this.rows.length <= SHORT_TABLE ? SHORT_TABLE : PAGE_ROWS;
    this.filters = columns.filter((column) => column.filter).map((column, i) => filterOf(column, `choices-${number}-${i}`));
    this.inputs = Object.assign({ q: this.part("input") }, ...this.filters.map((filter) => filter.inputs));
    this.wire();
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  column(name) {
    return this.columns.find((column) => column.name === name);
  }

  get(key) {
    return address.view.get(`${this.number}.${key}`) ?? "";
  }

  set(changes, typing) {
    address.change(Object.fromEntries(Object.entries(changes).map(([key, value]) => [`${this.number}.${key}`, value])), typing);
  }

  wire() {
    const click = (node, action) => (node.addEventListener("click", action), node);
    for (const column of this.shown) {
      const button = click(element("button", {}, word(column.label)), () => this.sort(column));
      column.header = element("th", { className: column.kind, scope: "col" }, button);
    }
    this.part("thead").append(element("tr", {}, ...this.shown.map((column) => column.header)));
    this.part("table").classList.toggle("stacked", this.shown.reduce((sum, column) => sum + letters(column), 0) > PHONE_LETTERS);
    this.part(".controls").append(...this.filters.map((filter) => filter.control));
    const searchable = this.filters.length || this.columns.some((column) => column.searched);
    if (!searchable || this.rows.length <= (this.details.length ? 1 : TINY_TABLE)) this.part(".controls").remove();
    for (const [key, input] of Object.entries(this.inputs)) {
      input.addEventListener("input", () => this.set({ [key]: input.value, page: "", all: "" }, input.options ? null : input));
    }
    this.inputs.q.addEventListener("focus", () => this.indexed());
    click(this.part(".previous"), () => this.set({ page: this.page > 2 && this.page - 1 }));
    click(this.part(".next"), () => this.set({ page: this.page + 1 }));
    click(this.part(".tsv"), () => saveTsv(this.root.dataset.file, this.exported()));
    click(this.part(".xlsx"), () => saveXlsx(this.root.dataset.file, this.exported()));
  }

  indexed() {
    return (this.indexing ??= Index.of(this).then((index) => (this.index = index)));
  }

  // Words are first sorted upwards, and figures downwards.
  sort({ name, kind }) {
    const [first, second] = kind === "text" ? [`a-${name}`, `d-${name}`] : [`d-${name}`, `a-${name}`];
    this.set({ sort: this.get("sort") === first ? second : first, page: "" });
  }

  sorted() {
    const [sort, column] = [this.get("sort"), this.column(this.get("sort").slice(2))];
    if (sort !== this.sortedBy) {
      const sign = sort[0] === "a" ? 1 : -1;
      for (const one of this.shown) one.header.ariaSort = one !== column ? null : sign > 0 ? "ascending" : "descending";
      const [values, compare] = [column?.values, column && comparing(column)];
      // Missing values come last in both directions.
      const order = (a, b) => (values[a] === null) - (values[b] === null) || sign * compare(values[a], values[b]);
      [this.sortedBy, this.order] = [sort, column ? this.rows.toSorted(order) : this.rows];
    }
    return this.order;
  }

  draw() {
    const query = this.get("q").trim();
    const view = JSON.stringify(["sort", "page", "all", ...Object.keys(this.inputs)].map((key) => this.get(key)));
    if (view === this.drawn) return;
    this.root.ariaBusy = query && !this.index ? "true" : null;
    if (this.root.ariaBusy) return void this.indexed().then(() => this.draw());
    this.drawn = view;
    for (const [key, input] of Object.entries(this.inputs)) if (input.value !== this.get(key)) input.value = this.get(key);
    this.found = this.sorted();
    for (const { inputs, test } of this.filters) {
      const wanted = Object.keys(inputs).map((key) => this.get(key));
      if (wanted.some(Boolean)) this.found = this.found.filter(test(...wanted));
    }
    this.part(".status").replaceChildren(...(query ? this.search(query) : []));
    this.drawPage(query);
  }

  // Narrows `found`, and returns what to say about it.
  search(query) {
    const { exact, all } = this.index.find(query);
    const partly = this.found.filter((row) => all.has(row));
    const wholly = partly.filter((row) => exact.has(row));
    const others = partly.length - wholly.length;
    const quoted = ["“", word(query), "”"];
    const button = (text, changes) => element("button", { onclick: () => (this.set(changes), this.inputs.q.focus()) }, text);
    this.found = wholly.length && !this.get("all") ? wholly : this.get("sort") ? partly : [...new Set([...wholly, ...partly])];
    if (wholly.length) return others && !this.get("all") ? [...quoted, ` is also part of ${counted(others, "other row")}.`, button("Show them", { all: "1" })] : [];
    if (exact.size || (all.size && !others)) {
      const cleared = Object.fromEntries(Object.keys(this.inputs).slice(1).map((key) => [key, ""]));
      return ["The filters hide ", ...quoted, ".", button("Clear the filters", cleared)];
    }
    if (!others) return [...quoted, ` is not in ${this.holds}.`];
    const inWords = partly.every((row) => !this.index.rest[row].includes(fold(query)));
    return inWords ? [...quoted, ` is not a word of ${this.holds}. These rows have it as part of a word.`] : [];
  }

  drawPage(query) {
    const pages = Math.max(1, Math.ceil(this.found.length / this.pageRows));
    this.page = Math.max(1, Math.min(parseInt(this.get("page")) || 1, pages));
    const first = (this.page - 1) * this.pageRows;
    const rows = this.found.slice(first, first + this.pageRows);
    this.part("tbody").replaceChildren(...rows.map((row) => this.line(row, query)));
    const [from, to, all] = [first + 1, first + rows.length, this.found.length].map((n) => n.toLocaleString("en"));
    this.part(".count").textContent = !rows.length ? "No rows" : rows.length < this.rows.length ? `${from}–${to} of ${all}` : "";
    for (const [button, last] of [[".previous", 1], [".next", pages]]) Object.assign(this.part(button), { disabled: this.page === last, hidden: pages === 1 });
  }

  line(row, query) {
    const line = element("tr", {}, ...this.shown.map((column) => field(column.values[row], column)));
    labelFields(line, this.shown);
    const [first] = line.cells;
    const hit = query && this.index.hit(row, query);
    if (hit && !Array.from(line.cells).some((cell) => cell.textContent === hit)) first.dataset.hit = hit;
    if (this.links[row]) {
      first.append(element("a", { href: this.links[row] }, first.firstChild));
    } else if (this.details.length) {
      first.append(element("button", { ariaHasPopup: "dialog", ariaLabel: first.textContent ? null : "Open" }, first.firstChild));
      line.tabIndex = -1;
      line.addEventListener("click", () => this.open(row));
      line.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || event.target !== line) return;
        event.preventDefault();
        this.open(row);
      });
    }
    return line;
  }

  exported() {
    return [this.columns.map(({ name }) => name), ...this.found.map((row) => this.columns.map(({ values }) => values[row]))];
  }

  // The row that a chart's mark stands for, or -1. A key that all rows share need not be in the mark.
  find(datum) {
    if (!this.keys.length || !(this.keys[0].name in datum)) return -1;
    return this.rows.findIndex((row) => this.keys.every(({ name, values }) => !(name in datum) || String(values[row]) === String(datum[name])));
  }

  open(row) {
    this.set({ open: this.keys.map(({ values }) => String(values[row])) });
  }

  opened() {
    const key = address.view.getAll(`${this.number}.open`);
    return this.find(Object.fromEntries(key.map((value, i) => [this.keys[i]?.name, value])));
  }

  // The heading and the body of the dialog.
  async describe(row) {
    const named = (column) => (column.kind === "text" ? "" : `${column.label} `) + format(column.values[row], column);
    const facts = this.columns.filter((column) => column.fact && column.values[row] !== null).map((column) =>
      element("div", {}, element("dt", {}, column.label), element("dd", {}, word(format(column.values[row], column)))));
    const parts = (await Promise.all(this.details.map((part) => part.show(row, fold(this.get("q").trim()))))).flat();
    if (!parts.length) parts.push(element("p", {}, "Nothing to show."));
    const heading = this.keys.filter(({ name, values }) => name !== "homonym" || values[row] > 1).map((column) => word(named(column)));
    return [heading, [facts.length ? element("dl", { className: "facts" }, ...facts) : "", ...parts]];
  }
}

const tables = Array.from(document.querySelectorAll(".table"), (root, i) => new Table(root, i + 1));
const openTable = () => tables.find((table) => table.opened() >= 0);

address.onchange = async () => {
  for (const table of tables) table.draw();
  const [table, view] = [openTable(), String(address.view)];
  if (!table) return dialog.close();
  const [heading, body] = await table.describe(table.opened());
  if (view !== String(address.view)) return;
  dialog.querySelector("h2").replaceChildren(...heading);
  dialog.querySelector(":scope > div").replaceChildren(...body);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
};

// The close event comes too late: by then the reader may have opened another row.
function closeDialog(event) {
  event.preventDefault();
  openTable()?.set({ open: "" });
}
dialog.addEventListener("submit", closeDialog);
dialog.addEventListener("cancel", closeDialog);
dialog.addEventListener("click", (event) => event.target === dialog && closeDialog(event));

address.onchange();
tables.find(({ number }) => Array.from(address.view.keys()).some((key) => key.startsWith(`${number}.`)))?.root.scrollIntoView();
