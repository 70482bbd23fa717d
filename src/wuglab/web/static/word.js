// Look the word up as it is typed. One request is under way at a time, and the last word always gets its turn.

import { $, complain, get } from "./server.js";

const form = $("#word");
const forms = $("#forms");
const address = `${location.pathname}/forms`;
const asked = () => String(new URLSearchParams(new FormData(form)));
let shown = null;

async function lookUp() {
  if (forms.ariaBusy) return;
  forms.ariaBusy = "true";
  while (shown !== asked()) {
    shown = asked();
    try {
      const isEmpty = !form.elements.lemma.value.trim();
      // With nothing to show yet, the model is fitted on the sample word while the user types.
      const answer = await (await get(address, isEmpty ? { lemma: form.elements.lemma.placeholder } : shown)).text();
      forms.innerHTML = isEmpty ? "" : answer;
      complain("");
    } catch (error) {
      forms.replaceChildren();
      complain(error.message);
    }
  }
  history.replaceState(null, "", `?${shown}`);
  forms.ariaBusy = null;
}

form.addEventListener("input", lookUp);
form.addEventListener("submit", (event) => event.preventDefault());
lookUp();
