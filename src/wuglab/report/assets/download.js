// Saves rows, the first of which is the header, with every word and figure as it is.

function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const plain = (value) => (Array.isArray(value) ? value.join(", ") : typeof value === "boolean" ? String(value).toUpperCase() : value);

// Quoted like the TSV files beside the page.
function saveTsv(name, rows) {
  const quoted = (value) => (typeof value === "string" && /^$|["\t\r\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value);
  download(`${name}.tsv`, rows.map((row) => `${row.map((value) => quoted(plain(value))).join("\t")}\n`).join(""), "text/tab-separated-values");
}

// In a workbook a word is a text cell, so -ed never becomes a formula.
function saveXlsx(name, rows) {
  const escaped = (text) =>
    text
      .slice(0, 32_767)
      .replace(/[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\da-f]{4}_)/gi, (unsafe) => `_x${unsafe.charCodeAt(0).toString(16).padStart(4, "0")}_`)
      .replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const cell = (value) =>
    value === null ? "<c/>"
    : typeof value === "number" ? `<c><v>${value}</v></c>`
    : `<c t="inlineStr"><is><t xml:space="preserve">${escaped(plain(value))}</t></is></c>`;
  const [schemas, kind] = ["http://schemas.openxmlformats.org", "application/vnd.openxmlformats-officedocument.spreadsheetml"];
  const [main, relations] = [`xmlns="${schemas}/spreadsheetml/2006/main"`, `${schemas}/officeDocument/2006/relationships`];
  const link = (type, target) =>
    `<Relationships xmlns="${schemas}/package/2006/relationships"><Relationship Id="r1" Type="${relations}/${type}" Target="${target}"/></Relationships>`;
  const files = {
    "[Content_Types].xml":
      `<Types xmlns="${schemas}/package/2006/content-types">` +
      `<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
      `<Override PartName="/xl/workbook.xml" ContentType="${kind}.sheet.main+xml"/>` +
      `<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${kind}.worksheet+xml"/></Types>`,
    "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${relations}"><sheets><sheet name="table" sheetId="1" r:id="r1"/></sheets></workbook>`,
    "xl/worksheets/sheet1.xml": `<worksheet ${main}><sheetData>${rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData></worksheet>`,
  };
  return zip(files).then((content) => download(`${name}.xlsx`, content, `${kind}.sheet`));
}

// A gzip stream is a 10-byte header, the deflated bytes, their CRC and their size: all that a zip entry needs.
async function zip(files) {
  const words = (...numbers) => new Uint16Array(numbers);
  const long = (number) => new Uint32Array([number]);
  const [entries, directory] = [[], []];
  for (const [name, text] of Object.entries(files)) {
    const gzip = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"))).blob();
    const body = gzip.slice(10, -8);
    const common = [words(20, 0, 8, 0, 33), gzip.slice(-8, -4), long(body.size), gzip.slice(-4), words(name.length, 0)];
    directory.push("PK\x01\x02", words(20), ...common, words(0, 0, 0, 0, 0), long(new Blob(entries).size), name);
    entries.push("PK\x03\x04", ...common, name, body);
  }
  const count = Object.keys(files).length;
  const end = ["PK\x05\x06", words(0, 0, count, count), long(new Blob(directory).size), long(new Blob(entries).size), words(0)];
  return new Blob([...entries, ...directory, ...end]);
}
