// What every page does: send its forms and files, and follow work that is in progress.

import { $, act, complain, get, keepingFocus, post, upload } from "./server.js";

const FOLLOWING = 400; // Milliseconds between two looks at work in progress.

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.post) return;
  event.preventDefault();
  const data = new FormData(form, event.submitter);
  const values = Object.fromEntries(data);
  for (const box of form.querySelectorAll("[type=checkbox]")) {
    values[box.name] = box.closest(".ticks") ? data.getAll(box.name) : box.checked;
  }
  const menu = form.closest(".menu");
  menu?.removeAttribute("open");
  menu?.querySelector("summary").focus();
  act(() => post(form.dataset.post, values));
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { post: address, sure, pick, copy } = button?.dataset ?? {};
  if (pick) document.getElementById(pick).click();
  if (copy !== undefined) {
    getSelection().selectAllChildren(button.previousElementSibling);
    navigator.clipboard.writeText(button.previousElementSibling.textContent).then(() => (button.textContent = "Copied"));
  }
  if (address && (!sure || confirm(sure))) {
    act(async () => {
      const answer = await post(address);
      if (!answer.go) await follow();
      return answer;
    });
  }
});

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.upload || !target.files.length) return;
  const files = [...target.files];
  target.value = "";
  act(async () => {
    const answer = await upload(target.dataset.upload, files);
    const list = document.getElementById(target.dataset.for);
    list?.add(new Option(answer.name, answer.value, false, true));
    return answer;
  });
});

// A part of the page is replaced when its phase changes. Otherwise only its figures are, so no click is lost.
let timer;
async function follow() {
  try {
    const fresh = new DOMParser().parseFromString(await (await get(location.href)).text(), "text/html");
    keepingFocus(() => {
      for (const part of fresh.querySelectorAll("[data-phase], [data-tick]")) {
        const old = document.getElementById(part.id);
        if (old !== part && ("tick" in part.dataset || old?.dataset.phase !== part.dataset.phase)) old?.replaceWith(part);
      }
    });
    watch();
  } catch (error) {
    complain(error.message);
  }
}

function watch() {
  clearTimeout(timer);
  if ($("[data-live]")) timer = setTimeout(follow, FOLLOWING);
}

watch();
