// What a row opens: a table, a paradigm in a grid, or a list of words.

const PHONE_COLUMNS = 4;
const FIRST_ROWS = 200; // More wait behind a button.

async function unpack(chunk) {
  const text = atob(chunk);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

class Details {
  constructor(packed) {
    Object.assign(this, packed);
    this.columns.forEach(prepare);
  }

  column(name) {
    return this.columns.find((column) => column.name === name);
  }

  async chunk(number) {
    const chunk = await unpack(this.chunks[number]);
    for (const { name, levels } of this.columns) if (levels) chunk[name] = chunk[name].map((level) => levels[level] ?? null);
    return chunk;
  }

  // Adds each row's words, a line each, to its entry in `words`.
  async collect(words) {
    const columns = this.columns.filter((column) => column.word);
    for (let number = 0; columns.length && number < this.chunks.length; number++) {
      const chunk = await this.chunk(number);
      for (const { name } of columns) chunk[this.owner].forEach((row, at) => (words[row] += `${chunk[name][at] ?? ""}\n`));
    }
  }

  // `query` is marked wherever it is a word.
  async show(row, query) {
    const chunk = await this.chunk(Math.floor(row / this.perChunk));
    const owners = chunk[this.owner];
    const rows = [];
    for (let at = owners.indexOf(row); owners[at] === row; at++) {
      rows.push(Object.fromEntries(this.columns.map(({ name }) => [name, chunk[name][at]])));
    }
    if (!rows.length) return [];
    this.marked = (text) => (query && fold(text ?? "") === query ? element("mark", {}, word(text)) : word(text ?? ""));
    const body = this.grid ? this.paradigm(rows) : [this.firstOf(rows)];
    return [this.heading && element("h3", {}, this.heading), this.caption && element("p", {}, this.caption), ...body];
  }

  firstOf(rows) {
    const draw = (some) => (this.columns.length === 1 ? this.list(some) : this.table(some));
    const box = element("div", {}, draw(rows.slice(0, FIRST_ROWS)));
    const onclick = () => {
      box.replaceChildren(draw(rows));
      box.tabIndex = -1;
      box.focus({ preventScroll: true });
    };
    if (rows.length > FIRST_ROWS) box.append(element("button", { onclick }, `Show all ${rows.length.toLocaleString("en")}`));
    return box;
  }

  list(rows) {
    const list = element("p", { className: "words" });
    rows.forEach((row, i) => list.append(i ? ", " : "", this.marked(format(Object.values(row)[0], this.columns[0]))));
    return list;
  }

  table(rows) {
    const headers = this.columns.map((column) => element("th", { className: column.kind }, word(column.label)));
    const body = element("tbody");
    for (const row of rows) {
      const cell = (column) => (column.word ? element("td", {}, this.marked(row[column.name])) : field(row[column.name], column));
      const line = element("tr", {}, ...this.columns.map(cell));
      labelFields(line, this.columns);
      body.append(this.shaded(line, row));
    }
    const className = this.columns.length > PHONE_COLUMNS || body.querySelector(".long") ? "rows stacked" : "rows";
    return scrolling(this.heading || "Details", element("table", { className }, element("thead", {}, element("tr", {}, ...headers)), body));
  }

  shaded(node, row) {
    const value = row[this.shade];
    if (value) {
      const [lowest, highest] = this.extent;
      const rising = this.column(this.shade).kind === "percent" ? "regular" : "irregular"; // Orange is for surprise.
      const [colour, strength] = value < 0 ? ["regular", (0.4 * value) / lowest] : [rising, 0.7 * Math.sqrt(value / highest)];
      node.style.background = `rgb(var(--${colour}) / ${strength})`;
    }
    return node;
  }

  paradigm(rows) {
    const filling = new Map(rows.map((row) => [row[this.grid.cell], []]));
    for (const row of rows) filling.get(row[this.grid.cell]).push(row);
    const tables = this.grid.blocks.flatMap(({ heading, columns, rows: all }) => {
      const lines = all.filter(([, cells]) => cells.some((cell) => filling.has(cell)));
      const kept = [...columns.keys()].filter((i) => lines.some(([, cells]) => filling.has(cells[i])));
      if (!lines.length) return [];
      const header = (text, scope) => (text ? element("th", { scope }, word(text)) : element("td"));
      const cell = (tags) => element("td", { title: tags ?? "" }, ...(filling.get(tags) ?? []).map((row) => this.form(row, filling.get(tags))));
      const top = element("thead", {}, element("tr", {}, header(""), ...kept.map((i) => header(columns[i], "col"))));
      const body = lines.map(([name, cells]) => element("tr", {}, header(name, "row"), ...kept.map((i) => cell(cells[i]))));
      const parts = [heading && element("caption", {}, word(heading)), kept.some((i) => columns[i]) ? top : "", element("tbody", {}, ...body)];
      return scrolling(heading || "Forms", element("table", {}, ...parts));
    });
    const list = element("details", {}, element("summary", {}, "The same as a list"));
    const { ranks } = this.column(this.grid.cell);
    const inOrder = () => rows.toSorted((a, b) => ranks?.get(a[this.grid.cell]) - ranks?.get(b[this.grid.cell]));
    list.addEventListener("toggle", () => list.append(this.table(inOrder())), { once: true });
    return [element("div", { className: "paradigm" }, ...tables), list];
  }

  form(row, rivals) {
    const { form, expected, remark } = this.grid;
    const score = this.shade ? element("small", {}, format(row[this.shade], this.column(this.shade))) : "";
    const node = element("div", {}, element("span", {}, this.marked(format(row[form], this.column(form))), score));
    if (expected && row[expected] !== null && row === rivals.at(-1) && !rivals.some((rival) => rival[form] === row[expected])) {
      node.append(element("small", {}, "expected ", word(row[expected])));
    }
    if (row[remark]) node.append(element("small", {}, element("strong", {}, `${this.column(remark).label}: `, word(row[remark]))));
    return this.shaded(node, row);
  }
}

// Details that stand on the page itself.
const unfolded = Promise.all(Array.from(document.querySelectorAll(".details"), async (root) =>
  root.append(...(await new Details(JSON.parse(root.querySelector("script").textContent)).show(0, "")))));
