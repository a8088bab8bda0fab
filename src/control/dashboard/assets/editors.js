// What the editors do in the browser: rows, line numbers, and knowing when there is unsaved work.

import { element, fieldsOf } from "./server.js";

/** The fields that each [data-draft] form came with. */
const opened = new WeakMap();
const snapshot = (form) => JSON.stringify(fieldsOf(form));
const drafts = () => [...document.querySelectorAll("form[data-draft]")];

export const hasUnsavedWork = () => drafts().some((form) => opened.get(form) !== snapshot(form));

/** Runs after each change to the page. */
export function prepare() {
  for (const form of drafts()) if (!opened.has(form)) opened.set(form, snapshot(form));
  for (const source of document.querySelectorAll(".source")) numberLines(source);
}

/** A review speaks for the fields that it was made from, so any edit takes it away. */
export const withdrawReview = (form) => form.querySelector(".review")?.remove();

function numberLines(source) {
  const [gutter, text] = source.children;
  const findings = [...source.closest("form").querySelectorAll("[data-line]")];
  const tones = new Map(findings.map((at) => [Number(at.dataset.line), at.closest(".deny") ? "deny" : "ask"]));
  const line = (_, index) => element("div", { textContent: index + 1, className: tones.get(index + 1) ?? "" });
  const lines = new DocumentFragment();
  for (const number of text.value.split("\n").map(line)) lines.append(number);
  gutter.replaceChildren(lines);
  gutter.scrollTop = text.scrollTop;
}

function goToFinding({ form, dataset: { line, column, length } }) {
  const text = form.elements.text;
  const lines = text.value.split("\n");
  // Columns count characters, and a selection counts UTF-16 units.
  const units = (characters) => [...(lines[line - 1] ?? "")].slice(0, characters).join("").length;
  const start = lines.slice(0, line - 1).reduce((sum, earlier) => sum + earlier.length + 1, 0);
  text.focus();
  text.setSelectionRange(start + units(column - 1), start + units(column - 1 + Number(length)));
  text.scrollTop = (line - 4) * parseFloat(getComputedStyle(text).lineHeight);
}

function addRow(list, tool = "") {
  const rows = list.querySelector("ul");
  rows.append(list.querySelector("template").content.cloneNode(true));
  const input = rows.lastElementChild.querySelector("input");
  input.value = tool;
  input.focus();
  changed(list);
}

function changed(control) {
  if (control.form) withdrawReview(control.form);
  const list = control.closest(".list");
  const tools = list && [...list.querySelectorAll("li input:first-child")];
  if (list) list.querySelector(".size").textContent = tools.filter(({ value }) => value.trim()).length;
}

addEventListener("input", ({ target }) => {
  changed(target);
  const source = target.closest(".source");
  if (source && target.value.split("\n").length !== source.firstChild.childElementCount) numberLines(source);
  // Typing a pattern chooses it.
  if (target.dataset.chooses) target.form.elements.covers.value = target.dataset.chooses;
});

addEventListener("click", ({ target }) => {
  const [button, list] = [target.closest("button"), target.closest(".list")];
  if (button?.matches("[data-line]")) goToFinding(button);
  if (button?.matches("[data-add]")) addRow(list);
  if (button?.matches("[data-remove]")) {
    const row = button.closest("li");
    (row.nextElementSibling?.querySelector("input") ?? list.querySelector("[data-add]")).focus();
    row.remove();
    changed(list);
  }
});

// A field would join pasted lines into one entry that matches nothing.
addEventListener("paste", (event) => {
  const tools = event.clipboardData.getData("text").split(/[\r\n]+/).filter((line) => line.trim());
  if (!event.target.matches(".list li input:first-child") || tools.length < 2) return;
  event.preventDefault();
  if (!event.target.value) event.target.value = tools.shift();
  for (const tool of tools) addRow(event.target.closest(".list"), tool);
});

addEventListener("scroll", ({ target }) => {
  if (target.matches?.(".source textarea")) target.previousSibling.scrollTop = target.scrollTop;
}, true);

addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && target.matches("textarea")) target.form.requestSubmit();
});

addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
