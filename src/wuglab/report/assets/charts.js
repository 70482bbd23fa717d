// Draws each chart to fit the page, and saves it at full size with its title. Runs after tables.js.
"use strict";

const MOST_SVG_ROWS = 1000; // A canvas draws more marks than this much faster.
const AXIS_ROOM = 60;
const LEGEND_ROOM = 200;
const PHONE = 600;
const PNG_SCALE = 300 / 72;

// A legend goes below, long labels are cut, and charts that stood side by side are stacked.
function narrowed(spec, room, labelLimit) {
  const visit = (node) => {
    for (const [key, value] of Object.entries(node)) {
      if (key === "labelLimit") node[key] = Math.min(value, labelLimit);
      if (key === "legend" && value) Object.assign(value, below);
      else if (value && typeof value === "object") visit(value);
    }
  };
  const below = { orient: "bottom", columns: 1, labelLimit: room - 2 * AXIS_ROOM, gradientLength: 120 };
  visit(spec);
  Object.assign(spec.config.axis, { labelLimit, labelFontSize: 11 });
  if (spec.facet && spec.spec.width > 0) {
    if (spec.columns) spec.columns = Math.max(1, Math.floor(room / spec.spec.width));
    spec.spec.width = Math.min(spec.spec.width, room - AXIS_ROOM);
  }
  const { hconcat, ...rest } = spec;
  return hconcat ? { ...rest, vconcat: hconcat } : spec;
}

function fitted({ wide, narrow, datasets }, room) {
  const { title, ...whole } = structuredClone(narrow && room < (wide.width > 0 ? wide.width : PHONE) + AXIS_ROOM ? narrow : wide);
  const spec = room < PHONE ? narrowed(whole, room, narrow ? room : room / 2.6) : whole;
  // Vega-Lite can fit a single plot. Anything else is drawn as SVG, which the style sheet shrinks.
  const width = spec.width ?? spec.layer?.find((layer) => layer.width)?.width ?? spec.config.view.continuousWidth;
  const single = (spec.mark || spec.layer) && typeof width === "number";
  if (single && (room < PHONE || room < width + LEGEND_ROOM)) {
    for (const layer of spec.layer ?? []) delete layer.width;
    Object.assign(spec, { width: room, autosize: { type: "fit-x", contains: "padding" } });
  }
  const rows = Object.values(datasets).reduce((sum, data) => sum + data.length, 0);
  const description = wide.title.text.join(" ");
  return [{ ...spec, datasets, description, background: "transparent" }, single && rows > MOST_SVG_ROWS ? "canvas" : "svg"];
}

// The chart as it goes into a paper, zoomed as it is on the page.
async function whole(figure) {
  const { wide, datasets } = JSON.parse(figure.querySelector("script").textContent);
  const { view } = await vegaEmbed(element("div"), { ...wide, datasets }, { actions: false, renderer: "none" });
  if (wide.params?.some(({ name }) => name === "view")) await view.data("view_store", structuredClone(figure.view.data("view_store"))).runAsync();
  return view;
}

// The browser's own PDF writer keeps the marks as vectors, and shapes and embeds every script.
async function savePdf(view, name) {
  const svg = new DOMParser().parseFromString(await view.toSVG(), "image/svg+xml").documentElement;
  const size = ["width", "height"].map((side) => `${Math.ceil(svg.getAttribute(side)) + 2}px`).join(" ");
  const sheet = document.getElementById("sheet");
  const title = document.title;
  sheet.replaceChildren(element("style", { textContent: `@page { size: ${size}; margin: 0 }` }), svg);
  document.title = name; // The name that the dialog suggests for the file.
  window.onafterprint = () => {
    sheet.replaceChildren();
    document.title = title;
  };
  window.print();
}

const SAVERS = {
  svg: async (view, name) => download(`${name}.svg`, await view.toSVG(), "image/svg+xml"),
  png: async (view, name) => (await view.toCanvas(PNG_SCALE)).toBlob((image) => download(`${name}.png`, image, "image/png")),
  pdf: savePdf,
};

function openMark(_, item) {
  for (const table of tables) {
    const row = table.find(item?.datum ?? {});
    if (row >= 0) return table.open(row);
  }
}

async function draw(figure) {
  const [spec, renderer] = fitted(JSON.parse(figure.querySelector("script").textContent), figure.clientWidth);
  figure.view?.finalize();
  const { view } = await vegaEmbed(figure.querySelector(".chart"), spec, { actions: false, renderer });
  figure.view = view;
  view.addEventListener("click", openMark);
}

async function drawAll() {
  for (const figure of document.querySelectorAll("figure")) {
    if (figure.drawnAt === figure.clientWidth) continue;
    figure.drawnAt = figure.clientWidth;
    await draw(figure).catch((error) => {
      figure.querySelector(".chart").textContent = `This chart could not be drawn: ${error.message}`;
      console.error(error);
    });
    await new Promise((resume) => setTimeout(resume)); // Show this chart before drawing the next.
  }
  await unfolded;
  document.body.dataset.ready = "true";
}

for (const figure of document.querySelectorAll("figure")) {
  for (const [kind, save] of Object.entries(SAVERS)) {
    figure.querySelector(`.${kind}`).addEventListener("click", async () => save(await whole(figure), figure.dataset.file));
  }
}

let drawing = drawAll();
let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(() => (drawing = drawing.then(drawAll)), 150);
});
