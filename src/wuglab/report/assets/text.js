// Words and figures as they are shown. Words reach the page as text nodes only, so they stay text.

const LONG_TEXT = 40; // Letters. A field of this length gets a wider column.
const SHORT_TEXT = 14; // A field up to this length stays on one line.

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// A rule such as …y → …ies stays on one line. In Hebrew or Arabic it runs leftwards, and so must its arrow.
const RULE = /(\S{1,20} → \S{1,20})/;
const LEFTWARDS = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const rule = (text) =>
  LEFTWARDS.test(text) ? element("span", { className: "whole", dir: "rtl" }, text.replace(" → ", " ← ")) : element("span", { className: "whole" }, text);
const word = (text) => element("bdi", {}, ...String(text).split(RULE).map((part, i) => (i % 2 ? rule(part) : part)));

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// `names` holds the words for a column's tags, in the order of a grammar.
function prepare(column) {
  column.ranks = column.names && new Map(column.names.map(([value], rank) => [value, rank]));
  column.names &&= new Map(column.names);
}

// Rounds the exact value, and a half to the even digit, as Python does in the sentences around a table.
const formats = [];
function fixed(number, digits) {
  formats[digits] ??= new Intl.NumberFormat("en", { minimumFractionDigits: digits, maximumFractionDigits: digits, roundingMode: "halfEven" });
  return formats[digits].format(number.toFixed(40));
}

function format(value, { name, kind, decimals, names }) {
  if (value === null) return kind === "text" ? "" : "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (kind === "text") return Array.isArray(value) ? value.join(", ") : (names?.get(value) ?? String(value));
  const size = Math.abs(value);
  const text =
    kind === "percent" && !decimals && value > 0 && value < 0.0005 ? "<0.1%"
    : kind === "percent" && !decimals && value >= 0.9995 && value < 1 ? ">99.9%"
    : kind === "percent" ? `${fixed(100 * value, decimals || 1)}%`
    : /(^|[ _])p$/.test(name) ? (size < 0.001 ? "<0.001" : fixed(value, 3))
    : decimals !== null ? fixed(value, decimals)
    : size >= 100 || size === 0 ? fixed(value, 0)
    : size < 0.001 ? value.toExponential(1)
    : value.toPrecision(3);
  return text.replace(/^-(?=[0.%]*$)/, "").replace("-", "−");
}

function field(value, column) {
  const text = format(value, column);
  const cell = element("td", { className: column.kind }, word(text));
  cell.classList.toggle("long", text.length > LONG_TEXT);
  cell.classList.toggle("whole", text.length <= SHORT_TEXT);
  if (column.names && value) cell.title = value;
  return cell;
}

// On a phone a stacked row has no header above it, so each field shows its own.
const labelFields = (line, columns) => columns.forEach(({ label }, i) => (line.cells[i].dataset.label = label));

// A scrolling box can be reached with the keyboard.
const scrolling = (label, ...children) => element("div", { className: "scroll", tabIndex: 0, role: "group", ariaLabel: label }, ...children);

const lower = (text) => text.toLowerCase().normalize("NFC").replaceAll("’", "'");

// A search forgives what is hard to type: accents on Latin and Greek letters, Cyrillic stress marks and the
// dots of ё, and Hebrew and Arabic vowel points. Letters such as й, ї and ќ stay apart from и, і and к.
const SAME_LETTER = { ß: "ss", ς: "σ", ı: "i", ł: "l", ø: "o", đ: "d" };
const fold = (text) =>
  lower(text)
    .normalize("NFD")
    .replace(/(?<=[\p{sc=Latin}\p{sc=Greek}])[\u0300-\u036f]+|(?<![гк])[\u0300\u0301]|(?<=е)\u0308|[\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f\u0670]/gu, "")
    .replace(/[ßςıłøđ]/g, (letter) => SAME_LETTER[letter])
    .normalize("NFC");
