// A grid of any size. Only the rows and columns in sight are on the page, and rows are fetched in blocks.

const ROW = 30; // Pixels, as in grid.css.
const LEMMA = 190;
const SPARE = 6; // Rows drawn beyond each edge.
const KEPT = 40; // Blocks.
const SPOKEN = { guess: "guess", suspect: "suspect", confirmed: "confirmed", gap: "gap", closed: "no field" };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export class Grid {
  at = { index: 0, column: 0 };
  total = 0;
  columns = [];
  #blocks = new Map(); // Each with its rows, and the `age` of the data that they show.
  #drawn = new Map();
  #age = 0;
  #loading = null;

  // `load(start, count)` fetches rows. `onchange` is called when the chosen cell, or what it holds, changes.
  constructor(box, { load, onchange, onerror, longest }) {
    Object.assign(this, { box, load, onchange, onerror });
    this.narrowest = Math.max(120, Math.min(300, 44 + 8 * longest));
    this.head = element("div", { className: "head", role: "row", ariaRowIndex: 1 });
    this.body = element("div", { className: "body", role: "rowgroup" });
    box.append(this.head, this.body);
    box.addEventListener("scroll", () => this.#draw(), { passive: true });
    new ResizeObserver(() => this.#draw()).observe(box);
    box.addEventListener("click", ({ target }) => {
      const cell = target.closest("[role=gridcell]");
      if (cell) this.choose(cell.parentNode.index, cell.column);
    });
  }

  // Show other rows, under these columns.
  async show(columns) {
    Object.assign(this, { columns, width: this.narrowest, size: Math.max(20, Math.min(100, Math.floor(2000 / columns.length))) });
    this.at = { index: 0, column: Math.min(this.at.column, columns.length - 1) };
    this.#blocks = new Map();
    this.box.ariaColCount = columns.length + 1;
    this.box.style.setProperty("--cell", `${this.width}px`);
    this.head.style.width = this.body.style.width = `${LEMMA + columns.length * this.width}px`;
    const heading = ([tags, name], column) =>
      element("div", { role: "columnheader", ariaColIndex: column + 2, title: `${name} (${tags})` }, element("span", {}, name));
    this.head.replaceChildren(element("div", { role: "columnheader", className: "lemma" }, "lemma"), ...columns.map(heading));
    this.box.scrollTop = 0;
    this.onchange();
    await this.refresh();
  }

  // Fetch the rows in sight again. The old ones stay until then, so nothing flickers.
  async refresh() {
    this.#age += 1;
    await this.settled();
  }

  async settled() {
    this.#draw();
    await this.#loading;
  }

  row(index = this.at.index) {
    return this.#blocks.get(Math.floor(index / this.size))?.rows[index % this.size];
  }

  get page() {
    return Math.max(1, Math.floor((this.box.clientHeight - this.head.offsetHeight) / ROW) - 1);
  }

  // Choose a cell, and bring it to the middle if it is out of sight.
  jump(index, column) {
    const above = index - this.box.scrollTop / ROW;
    if (above < 0 || above > this.page) this.box.scrollTop = (index - Math.floor(this.page / 2)) * ROW;
    this.choose(index, column);
  }

  choose(index, column) {
    const within = (value, count) => Math.max(0, Math.min(value, count - 1));
    this.at = { index: within(index, this.total), column: within(column, this.columns.length) };
    const { box, width } = this;
    const [top, left] = [this.at.index * ROW, this.at.column * width];
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + ROW + this.head.offsetHeight - box.clientHeight));
    box.scrollLeft = Math.min(left, Math.max(box.scrollLeft, left + width + LEMMA - box.clientWidth));
    this.#draw();
    this.onchange();
  }

  // Show an edit before the workbench has answered.
  pencil(row, column, cell) {
    row.cells[column] = cell;
    row.pencilled = {};
    this.#draw();
    this.onchange();
  }

  #draw() {
    const { box, width, size } = this;
    if (!size) return;
    const first = Math.max(0, Math.floor(box.scrollTop / ROW) - SPARE);
    const end = first + Math.ceil(box.clientHeight / ROW) + 2 * SPARE;
    const left = Math.max(0, 4 * Math.floor(box.scrollLeft / width / 4) - 1);
    const right = Math.min(this.columns.length, left + Math.ceil(box.clientWidth / width) + 6);
    for (const [index, line] of this.#drawn) {
      if (index < first || index >= Math.min(end, this.total)) {
        line.remove();
        this.#drawn.delete(index);
      }
    }
    for (let index = first; index < Math.min(end, this.total); index++) {
      const row = this.row(index);
      const look = [row, row?.pencilled, left, right];
      const old = this.#drawn.get(index);
      if (old?.look.every((part, place) => part === look[place])) continue;
      const line = Object.assign(this.#line(index, row, left, right), { look, index });
      if (old) old.replaceWith(line);
      else this.body.insertBefore(line, [...this.body.children].find((other) => other.index > index) ?? null);
      this.#drawn.set(index, line);
    }
    this.#mark();
    const ahead = Math.min(end + size / 2, this.total - 1);
    const near = [this.at.index, first, ...[...this.#drawn.keys()], ahead, first - size / 2];
    const missing = near.map((index) => Math.floor(Math.max(0, index) / size)).find((block) => this.#blocks.get(block)?.age !== this.#age);
    if (missing !== undefined) this.#loading ??= this.#fetch(missing);
  }

  #line(index, row, left, right) {
    const line = element("div", { role: "row", ariaRowIndex: index + 2 });
    line.style.top = `${index * ROW}px`;
    const lemma = element("div", { role: "rowheader", className: "lemma" }, row ? element("bdi", {}, row.lemma) : "…");
    line.append(lemma);
    if (!row) return line;
    if (row.homonym > 1) lemma.append(element("sup", {}, row.homonym));
    if (row.about) lemma.append(" ", element("small", { dir: "auto" }, row.about));
    lemma.style.marginRight = `${left * this.width}px`;
    for (let column = left; column < right; column++) {
      const [text, kind, band = ""] = row.cells[column];
      const cell = element("div", { role: "gridcell", className: `${kind} ${band}`, id: `cell-${index}-${column}`, column }, element("bdi", {}, text));
      cell.ariaColIndex = column + 2;
      if (SPOKEN[kind]) cell.ariaLabel = `${text} (${`${band} ${SPOKEN[kind]}`.trim()})`;
      line.append(cell);
    }
    return line;
  }

  #mark() {
    const cell = document.getElementById(`cell-${this.at.index}-${this.at.column}`);
    if (cell === this.marked) return;
    if (this.marked) this.marked.ariaSelected = null;
    this.marked = cell;
    if (!cell) return this.box.removeAttribute("aria-activedescendant");
    cell.ariaSelected = "true";
    this.box.setAttribute("aria-activedescendant", cell.id);
  }

  // One block is fetched at a time, so a fast scroll asks only for the places where it is then.
  async #fetch(block) {
    const [blocks, age] = [this.#blocks, this.#age];
    try {
      const { total, revision, rows } = await this.load(block * this.size, this.size);
      blocks.delete(block);
      blocks.set(block, { age, rows: rows.map((row) => ({ ...row, revision })) });
      if (blocks.size > KEPT) blocks.delete(blocks.keys().next().value);
      if (blocks === this.#blocks) {
        this.total = total;
        this.box.ariaRowCount = total + 1;
        this.body.style.height = `${total * ROW}px`;
        this.box.classList.toggle("empty", !total);
        this.at.index = Math.max(0, Math.min(this.at.index, total - 1));
      }
    } catch (error) {
      this.#loading = null;
      return this.onerror(error);
    }
    this.#loading = null;
    this.#draw();
    this.onchange();
    await this.#loading;
  }
}
