// Draws each chart, and saves it as SVG or PDF. Runs after tables.js.
"use strict";

const MOST_SVG_ROWS = 1000; // A canvas draws more marks than this much faster.

async function saveSvg(view, name) {
  const href = URL.createObjectURL(new Blob([await view.toSVG()], { type: "image/svg+xml" }));
  element("a", { href, download: `${name}.svg` }).click();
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

function openMark(_, item) {
  for (const table of tables) {
    const row = table.find(item?.datum ?? {});
    if (row >= 0) return table.open(row);
  }
}

async function draw(figure) {
  const spec = JSON.parse(figure.querySelector("script").textContent);
  const rows = Object.values(spec.datasets ?? {}).reduce((sum, data) => sum + data.length, 0);
  const options = { actions: false, renderer: rows > MOST_SVG_ROWS ? "canvas" : "svg" };
  const { view } = await vegaEmbed(figure.querySelector(".chart"), spec, options);
  figure.view = view;
  view.addEventListener("click", openMark);
  figure.querySelector(".svg").onclick = () => saveSvg(view, figure.dataset.name);
  figure.querySelector(".pdf").onclick = () => savePdf(view, figure.dataset.name);
}

(async () => {
  for (const figure of document.querySelectorAll("figure")) {
    await draw(figure).catch((error) => {
      figure.querySelector(".chart").textContent = `This chart could not be drawn: ${error.message}`;
      console.error(error);
    });
    await new Promise((resume) => setTimeout(resume)); // Show this chart before drawing the next.
  }
  document.body.dataset.ready = "true";
})();
