// Finding rows: by a word of the row or of its details, and by filters on columns.

const MOST_CHOICES = 40; // A column with more values is filtered by typing one.
const MOST_SUGGESTIONS = 2000;
const PRESENCE = new Map([["(none)", false], ["(any)", true]]); // Choices for a column that is partly empty.

class Index {
  // Each row has its `words`, a line each, and the `text` of all that is searched.
  static async of(table) {
    const lines = (wanted) => {
      const found = table.rows.map(() => "\n");
      for (const column of table.columns.filter(wanted)) {
        column.values.forEach((value, row) => (found[row] += `${format(value, column)}\n${column.names ? `${value}\n` : ""}`));
      }
      return found;
    };
    const folded = (texts) => fold(texts.map((text) => text.replaceAll("\0", "")).join("\0")).split("\0");
    const words = lines((column) => column.word);
    for (const part of table.details) await part.collect(words);
    const [keys, rest] = [folded(words), folded(lines((column) => column.searched && !column.word))];
    const hasWords = [table, ...table.details].some((part) => part.columns.some((column) => column.word));
    return Object.assign(new Index(), { table, words, keys, rest, hasWords });
  }

  // The rows that have the very word, and all that contain it. *schon* finds *schön* only if it must.
  find(typed) {
    const query = fold(typed);
    const all = this.table.rows.filter((row) => this.keys[row].includes(query) || this.rest[row].includes(query));
    const alike = all.filter((row) => this.keys[row].includes(`\n${query}\n`));
    const same = alike.filter((row) => lower(this.words[row]).includes(`\n${lower(typed)}\n`));
    return { exact: new Set(same.length ? same : alike), all: new Set(all) };
  }

  // The word of a row that a search found: the word itself, or else the first that contains it.
  hit(row, typed) {
    const [query, keys] = [fold(typed), this.keys[row].split("\n")];
    const at = keys.includes(query) ? keys.indexOf(query) : keys.findIndex((key) => key.includes(query));
    return this.words[row].split("\n")[at];
  }
}

// A filter has a `control`, its `inputs` by their keys in the address, and a `test` for their values.
function filterOf(column, id) {
  const { name, label, values } = column;
  if (column.kind !== "text") {
    const box = (end) => element("input", { type: "number", step: "any", placeholder: end, ariaLabel: `${label}, ${end}` });
    const inputs = { [`${name}.from`]: box("from"), [`${name}.to`]: box("to") };
    const unit = column.kind === "percent" ? 100 : 1;
    const test = (from, to) => (row) => values[row] !== null && !(values[row] < parseFloat(from) / unit || values[row] > parseFloat(to) / unit);
    return { control: element("fieldset", {}, element("legend", {}, label), ...Object.values(inputs)), inputs, test };
  }
  const uses = new Map();
  for (const value of values) if (value !== null && value !== "") uses.set(value, (uses.get(value) ?? 0) + 1);
  const option = (value) => element("option", { value }, format(value, column));
  if (uses.size <= MOST_CHOICES) {
    const choices = [...uses.keys()].sort(comparing(column));
    const presence = values.includes(null) ? [...PRESENCE.keys()].map((value) => element("option", { value }, value)) : [];
    const select = element("select", {}, element("option", { value: "" }, "all"), ...presence, ...choices.map(option));
    const test = (wanted) => (row) => (uses.has(wanted) || !PRESENCE.has(wanted) ? String(values[row]) === wanted : (values[row] !== null) === PRESENCE.get(wanted));
    return { control: element("label", {}, label, select), inputs: { [`${name}.is`]: select }, test };
  }
  const commonest = [...uses.keys()].sort((a, b) => uses.get(b) - uses.get(a)).slice(0, MOST_SUGGESTIONS);
  const input = element("input", { dir: "auto", placeholder: "all", autocapitalize: "none", spellcheck: false });
  const list = element("datalist", { id });
  input.setAttribute("list", id);
  input.addEventListener("focus", () => list.append(...commonest.map((value) => element("option", { value: format(value, column) }))), { once: true });
  const test = (typed) => {
    const key = uses.has(typed) ? String : (value) => fold(format(value, column));
    const wanted = uses.has(typed) ? typed : fold(typed.trim());
    return (row) => key(values[row]) === wanted;
  };
  return { control: element("label", {}, label, input, list), inputs: { [`${name}.is`]: input }, test };
}

const collator = new Intl.Collator(undefined, { numeric: true });

function comparing({ kind, ranks }) {
  return ranks ? (a, b) => (ranks.get(a) ?? -1) - (ranks.get(b) ?? -1) : kind === "text" ? collator.compare : (a, b) => a - b;
}
