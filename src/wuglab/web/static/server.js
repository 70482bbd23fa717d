// Talking to the workbench, and telling the user when that fails.

export const $ = (selector) => document.querySelector(selector);

export const STOPPED =
  "The workbench is not running. All that it had saved is safe: start it again, and use the new address.";

export function complain(message) {
  $("#alert").textContent = message;
}

async function send(address, settings) {
  const response = await fetch(address, settings).catch(() => null);
  if (response?.ok) return response;
  if (!response || response.status === 403) throw new Error(STOPPED);
  const answer = await response.json().catch(() => ({}));
  throw new Error(answer.error ?? `The workbench could not answer (${response.status}).`);
}

export const get = (address, query) => send(query ? `${address}?${new URLSearchParams(query)}` : address);

export async function post(address, values = {}) {
  const settings = { method: "POST", headers: { "Content-Type": "application/json" } };
  return (await send(address, { ...settings, body: JSON.stringify(values) })).json();
}

// The files go one after the other in one body, and the address says how long each is.
export async function upload(address, files) {
  const body = new Blob(files);
  if (body.size > document.body.dataset.limit * 1e6) throw new Error(document.body.dataset.tooLarge);
  for (const file of files) {
    await file.slice(0, 1).arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be opened. If it is a folder, choose the files inside it.`);
    });
  }
  const query = new URLSearchParams(files.flatMap((file) => [["name", file.name], ["size", file.size]]));
  return (await send(`${address}?${query}`, { method: "POST", body })).json();
}

// Do one thing that the user asked for, and go where its answer says. A second click meanwhile does nothing.
export async function act(action) {
  if (document.body.ariaBusy) return;
  document.body.ariaBusy = "true";
  complain("");
  try {
    const answer = await action();
    if (answer?.go) location.assign(answer.go);
    if (answer?.download) Object.assign(document.createElement("a"), { href: answer.download, download: "" }).click();
  } catch (error) {
    complain(error.message);
  } finally {
    document.body.ariaBusy = null;
  }
}

// Change a part of the page. If that replaces the control that has the focus, its successor gets it.
export function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused && !focused.isConnected && focused.id) document.getElementById(focused.id)?.focus();
}

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
