// The first page takes a file that is dropped on it, and cells that are pasted into it.

import { $, act, upload } from "./server.js";

const begin = (files) => act(() => upload($("#file").dataset.upload, files));
const hasFiles = (event) => event.dataTransfer.types.includes("Files");

addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  $(".drop").classList.add("over");
});
addEventListener("dragleave", () => $(".drop").classList.remove("over"));
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  $(".drop").classList.remove("over");
  begin([...event.dataTransfer.files]);
});

addEventListener("paste", (event) => {
  if (event.target.closest?.("input, textarea")) return;
  event.preventDefault();
  $("#cells").value = event.clipboardData.getData("text/plain");
  $("#title").focus();
});

$("#paste").addEventListener("submit", (event) => {
  event.preventDefault();
  const name = $("#title").value.trim().replaceAll(/[/\\]/g, "-") || "pasted cells";
  begin([new File([$("#cells").value], `${name}.tsv`)]);
});
