// The view lives in the address, as in report.html#1.q=swum&1.sort=d-frequency, so Back and bookmarks work.

const address = {
  view: new URLSearchParams(location.hash.slice(1)),
  typing: null,

  // A value is text, a list of texts, or empty. Typing in one box makes one step of the history.
  change(changes, typing = null) {
    for (const [key, value] of Object.entries(changes)) {
      this.view.delete(key);
      if (value) for (const one of [value].flat()) this.view.append(key, one);
    }
    const step = typing && typing === this.typing ? "replaceState" : "pushState";
    this.typing = typing;
    try {
      history[step](null, "", `#${this.view}`);
    } catch {
      // A notebook's frame has no address. The view still changes.
    }
    this.onchange();
  },
};

addEventListener("popstate", () => {
  Object.assign(address, { view: new URLSearchParams(location.hash.slice(1)), typing: null });
  address.onchange();
});

// Following these links would wipe the view from the address.
for (const link of document.querySelectorAll(".contents a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const section = document.querySelector(link.getAttribute("href"));
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  });
}
