// A grid of any size. Only the rows and columns in sight are on the page, and rows are fetched in blocks.

const ROW = 30; // Pixels, as in grid.css.
const [NARROWEST, WIDEST] = [130, 420];
const PADDING = 42; // With room for a mark before the form.
const GLOSS = 6; // Letters of a gloss that the longest lemma leaves room for.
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
  #widths = []; // The lemma's column comes first.
  #edges = []; // Where each column starts, counted from the lemma's right edge.
  #ruler = new OffscreenCanvas(1, 1).getContext("2d");

  // `load(start, count)` fetches rows. `onchange` is called when the chosen cell, or what it holds, changes.
  constructor(box, { load, onchange, onerror }) {
    Object.assign(this, { box, load, onchange, onerror });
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
    Object.assign(this, { columns, size: Math.max(12, Math.min(100, Math.floor(1000 / columns.length))) });
    this.at = { index: 0, column: Math.min(this.at.column, columns.length - 1) };
    this.#blocks = new Map();
    this.box.ariaColCount = columns.length + 1;
    const heading = ([tags, name], column) =>
      element("div", { role: "columnheader", ariaColIndex: column + 2, title: `${name} (${tags})` }, element("span", {}, name));
    this.head.replaceChildren(element("div", { role: "columnheader", className: "lemma" }, "lemma"), ...columns.map(heading));
    this.#widths = [];
    this.#fit([]);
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
    const { box } = this;
    const [top, left, right] = [this.at.index * ROW, this.#edges[this.at.column], this.#edges[this.at.column + 1]];
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + ROW + this.head.offsetHeight - box.clientHeight));
    box.scrollLeft = Math.min(left, Math.max(box.scrollLeft, right + this.#widths[0] - box.clientWidth));
    this.#draw();
    this.onchange();
  }

  // Show an edit before the workbench has answered.
  pencil(row, column, cell) {
    row.cells[column] = cell;
    row.pencilled = {};
    this.#fit([row]);
    this.#draw();
    this.onchange();
  }

  // A column widens to its longest form so far, since an ending that is cut off is what the user came to see.
  #fit(rows) {
    const { fontSize, fontFamily } = getComputedStyle(this.box);
    const widest = (texts, style) => {
      this.#ruler.font = `${style} ${fontSize} ${fontFamily}`;
      const longest = texts.sort((one, other) => other.length - one.length).slice(0, 3);
      return Math.ceil(Math.max(0, ...longest.map((text) => this.#ruler.measureText(text).width))) + PADDING;
    };
    const lemmas = rows.map((row) => row.lemma + (row.about ?? "").slice(0, GLOSS));
    const wanted = [
      Math.min(Math.floor(this.box.clientWidth / 2), widest(lemmas, "600")),
      ...this.columns.map((_, column) => widest(rows.map((row) => row.cells[column][0]), "italic")),
    ];
    const widths = wanted.map((width, place) => Math.max(this.#widths[place] ?? NARROWEST, Math.min(width, WIDEST)));
    if (widths.every((width, place) => width === this.#widths[place])) return;
    let edge = 0;
    this.#widths = widths;
    this.#edges = [0, ...widths.slice(1).map((width) => (edge += width))];
    this.head.style.width = this.body.style.width = `${widths[0] + edge}px`;
    widths.forEach((width, place) => (this.head.children[place].style.width = `${width}px`));
  }

  #draw() {
    const { box, size } = this;
    if (!size) return;
    const first = Math.max(0, Math.floor(box.scrollTop / ROW) - SPARE);
    const end = first + Math.ceil(box.clientHeight / ROW) + 2 * SPARE;
    const fourAt = (x) => 4 * Math.floor(this.#edges.findLastIndex((edge) => edge <= x) / 4);
    const left = Math.max(0, fourAt(box.scrollLeft) - 1);
    const right = Math.min(this.columns.length, fourAt(box.scrollLeft + box.clientWidth) + 5);
    for (const [index, line] of this.#drawn) {
      if (index < first || index >= Math.min(end, this.total)) {
        line.remove();
        this.#drawn.delete(index);
      }
    }
    for (let index = first; index < Math.min(end, this.total); index++) {
      const row = this.row(index);
      const look = [row, row?.pencilled, left, right, this.#widths];
      const old = this.#drawn.get(index);
      if (old?.look.every((part, place) => part === look[place])) continue;
      const line = Object.assign(this.#line(index, row, left, right), { look, index });
      if (old) old.replaceWith(line);
      else this.body.insertBefore(line, [...this.body.children].find((other) => other.index > index) ?? null);
      this.#drawn.set(index, line);
    }
    this.#mark();
    const ahead = Math.min(end + size / 2, this.total - 1);
    const blocksOf = (...rows) => rows.map((index) => Math.floor(Math.max(0, index) / size));
    const missing =
      blocksOf(this.at.index, first, ...this.#drawn.keys()).find((block) => this.#blocks.get(block)?.age !== this.#age) ??
      blocksOf(ahead, first - size / 2).find((block) => !this.#blocks.has(block));
    if (missing !== undefined) this.#loading ??= this.#fetch(missing);
  }

  #line(index, row, left, right) {
    const line = element("div", { role: "row", ariaRowIndex: index + 2 });
    line.style.top = `${index * ROW}px`;
    const lemma = element("div", { role: "rowheader", className: "lemma" }, row ? element("bdi", {}, row.lemma) : "…");
    lemma.style.width = `${this.#widths[0]}px`;
    line.append(lemma);
    if (!row) return line;
    if (row.homonym > 1) lemma.append(element("sup", {}, row.homonym));
    if (row.about) lemma.append(" ", element("small", { dir: "auto" }, row.about));
    lemma.style.marginRight = `${this.#edges[left]}px`;
    lemma.title = lemma.textContent;
    for (let column = left; column < right; column++) {
      const [text, kind, band = ""] = row.cells[column];
      const cell = element("div", { role: "gridcell", className: `${kind} ${band}`, id: `cell-${index}-${column}`, column }, element("bdi", {}, text));
      cell.style.width = `${this.#widths[column + 1]}px`;
      if (this.#widths[column + 1] === WIDEST) cell.title = text;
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
        this.#fit(rows);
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
