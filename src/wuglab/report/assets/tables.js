// Tables to search, sort and open. Words reach the page as text nodes only, so they stay text.
"use strict";

const PAGE_ROWS = 25;
const SHORT_TABLE = 40; // Shown whole, without pages.
const BELOW_ZERO = "86 180 233";
const ABOVE_ZERO = "213 94 0";
const collator = new Intl.Collator(undefined, { numeric: true });

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// A long label, such as Ind.Sing.3.Pres.Fin.Mid, may break after a dot and so leave room for a sentence.
const word = (text) => element("bdi", {}, ...String(text).split(/(?<=\S{10}\.)(?=\p{Lu})/u).flatMap((part, i) => (i ? [element("wbr"), part] : part)));

function format(value, { kind, whole }) {
  if (value === null) return kind === "text" ? "" : "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (kind === "text") return Array.isArray(value) ? value.join(", ") : String(value);
  if (kind === "percent") return `${(100 * value).toFixed(1)}%`.replace("-", "−");
  const size = Math.abs(value);
  const text =
    whole || size >= 100 || size === 0 ? Math.round(value).toLocaleString("en")
    : size < 0.001 ? value.toExponential(1)
    : value.toPrecision(3);
  return text.replace("-", "−");
}

function tableRow(columns, valueOf) {
  const cell = (column, i) => element("td", { className: column.kind }, word(format(valueOf(column, i), column)));
  return element("tr", {}, ...columns.map(cell));
}

// A search ignores case, accents, and Hebrew and Arabic vowel points, which are hard to type.
const fold = (text) => text.normalize("NFD").toLowerCase().replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]/g, "");

async function unpack(chunk) {
  const bytes = Uint8Array.from(atob(chunk), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function shade(value, [lowest, highest]) {
  if (!value) return "";
  const [colour, strength] = value < 0 ? [BELOW_ZERO, (0.4 * value) / lowest] : [ABOVE_ZERO, 0.6 * Math.sqrt(value / highest)];
  return `rgb(${colour} / ${strength})`;
}

class Table {
  constructor(root) {
    Object.assign(this, JSON.parse(root.querySelector("script").textContent));
    this.part = (selector) => root.querySelector(selector);
    this.order = Array.from(this.values[0] ?? [], (_, row) => row);
    this.pageRows = this.order.length <= SHORT_TABLE ? SHORT_TABLE : PAGE_ROWS;
    this.headers = this.columns.map((column, i) =>
      element("th", { className: column.kind }, element("button", { onclick: () => this.sort(i) }, word(column.label))));
    this.part("thead").append(element("tr", {}, ...this.headers));
    this.part("input").oninput = () => this.search();
    this.part("input").hidden = this.order.length <= 10 && !this.details;
    this.part(".previous").onclick = () => this.show(this.first - this.pageRows);
    this.part(".next").onclick = () => this.show(this.first + this.pageRows);
    this.search();
  }

  sort(i) {
    const text = this.columns[i].kind === "text";
    const was = this.headers[i].ariaSort;
    const ascending = was ? was === "descending" : text;
    this.headers.forEach((header) => (header.ariaSort = null));
    this.headers[i].ariaSort = ascending ? "ascending" : "descending";
    const values = this.values[i];
    const compare = text ? collator.compare : (a, b) => a - b;
    // Missing values come last in both directions.
    this.order.sort((a, b) =>
      (values[a] === null) - (values[b] === null) || (ascending ? 1 : -1) * compare(values[a], values[b]));
    this.search();
  }

  search() {
    const query = fold(this.part("input").value.trim());
    this.found = this.order;
    if (query) {
      const texts = this.values.filter((_, i) => this.columns[i].kind === "text");
      this.words ??= this.order.map((_, row) => `\n${fold(texts.map((column) => column[row] ?? "").join("\n"))}\n`);
      // The word itself comes before the words that contain it: go before forgo.
      const rank = (row) => (this.words[row].startsWith(`\n${query}\n`) ? 0 : this.words[row].includes(`\n${query}\n`) ? 1 : 2);
      this.found = this.order.filter((row) => this.words[row].includes(query)).sort((a, b) => rank(a) - rank(b));
    }
    this.show(0);
  }

  show(first) {
    this.first = first;
    const rows = this.found.slice(first, first + this.pageRows);
    this.part("tbody").replaceChildren(...rows.map((row) => {
      const line = tableRow(this.columns, (_, i) => this.values[i][row]);
      if (this.links[row]) line.cells[0].append(element("a", { href: this.links[row] }, line.cells[0].firstChild));
      if (this.details) {
        line.tabIndex = 0;
        line.onclick = () => this.open(row);
        line.onkeydown = (event) => event.key === "Enter" && this.open(row);
      }
      return line;
    }));
    const [from, to, all] = [first + 1, first + rows.length, this.found.length].map((n) => n.toLocaleString("en"));
    this.part(".count").textContent = rows.length ? `${from}–${to} of ${all}` : "No rows";
    this.part(".previous").disabled = first === 0;
    this.part(".next").disabled = first + rows.length === this.found.length;
    this.part("nav").hidden = rows.length > 0 && rows.length === this.order.length;
  }

  column(name) {
    return this.values[this.columns.findIndex((column) => column.name === name)];
  }

  // The row that a chart's mark stands for, or -1. A key that all rows share need not be in the mark.
  find(datum) {
    if (!this.details || !(this.details.on[0] in datum)) return -1;
    const keys = this.details.on.filter((name) => name in datum).map((name) => [this.column(name), datum[name]]);
    return this.values[0].findIndex((_, row) => keys.every(([values, wanted]) => values[row] === wanted));
  }

  async open(row) {
    const { details } = this;
    const chunk = await unpack(details.chunks[Math.floor(row / details.perChunk)]);
    const owners = chunk[details.owner];
    const lines = [];
    for (let at = owners.indexOf(row); owners[at] === row; at++) {
      const line = tableRow(details.columns, ({ name, levels }) => levels?.[chunk[name][at]] ?? chunk[name][at]);
      if (details.shade) line.style.background = shade(chunk[details.shade][at], details.extent);
      lines.push(line);
    }
    const dialog = document.querySelector("dialog");
    const headers = details.columns.map((column) => element("th", { className: column.kind }, word(column.label)));
    dialog.querySelector("h2").replaceChildren(...details.on.map((name) => word(this.column(name)[row] ?? "")));
    dialog.querySelector("p").textContent = details.caption;
    dialog.querySelector("thead").replaceChildren(element("tr", {}, ...headers));
    dialog.querySelector("tbody").replaceChildren(...lines);
    dialog.showModal();
    dialog.scrollTop = 0;
  }
}

const tables = Array.from(document.querySelectorAll(".table"), (root) => new Table(root));
document.querySelector("dialog").onclick = ({ target, currentTarget }) => target === currentTarget && target.close();
