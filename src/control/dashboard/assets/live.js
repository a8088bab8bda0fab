// Keeps each [data-live] region current, without taking focus, typing or aim from the reader.

import { here, request } from "./server.js";
import { showTimes } from "./times.js";

const INTERVAL = 1500;
/** How long after a touch a finger may still be on its way to a button. */
const AIMING = 4000;

/** What the server last sent for each region. */
const sent = new WeakMap();
let lastTouch = -AIMING;
let rounds = 0;

addEventListener("touchstart", () => (lastTouch = performance.now()), { passive: true });

/** Notes the regions of content that has just arrived. */
export function adopt(content) {
  for (const region of content.querySelectorAll("[data-live]")) sent.set(region, region.innerHTML);
  return content;
}

/** Asks for the regions again, for good. `signedOut` runs when the session has ended. */
export async function follow(signedOut) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL));
    if (!document.getElementById("app").hidden && !(await refresh())) signedOut();
  }
}

/** One round. With `force`, the reader has asked for the change. False if the session has ended. */
export async function refresh({ force = false, only = "[data-live]" } = {}) {
  const [round, page] = [++rounds, here()];
  const regions = [...document.querySelectorAll(only)];
  // A tab in the background needs only the count in its title.
  const wanted = regions.filter((region) => region.dataset.live || !document.hidden);
  const urlOf = (region) => region.dataset.live || page;
  const urls = [...new Set(wanted.map(urlOf))];
  const answers = await Promise.all(urls.map((url) => request(url)));
  if (answers.some(({ status }) => status === 401)) return false;
  if (page !== here() || (round !== rounds && !force)) return true;

  let isHeld = false;
  for (const region of wanted) {
    const fresh = answers[urls.indexOf(urlOf(region))].content.getElementById(region.id);
    if (!fresh) continue;
    if ("queue" in region.dataset) merge(region, fresh);
    else if (fresh.innerHTML === sent.get(region)) continue;
    else if (!force && isInUse(region)) isHeld = true;
    else {
      sent.set(region, fresh.innerHTML);
      region.replaceChildren(...fresh.childNodes);
    }
  }
  const isOffline = answers.some(({ problem }) => problem);
  document.getElementById("offline").hidden = !isOffline;
  document.body.dataset.flow = isOffline ? "offline" : isHeld ? "held" : "live";
  showTimes();
  showTitle();
  return true;
}

export function showTitle() {
  const waiting = document.getElementById("waiting").textContent;
  const page = document.querySelector("#page h1")?.textContent ?? "";
  document.title = `${waiting && `(${waiting}) `}${page && `${page} · `}Sidegate`;
}

/** Whether changing a region could move what the reader aims at, or drop what they hold. */
function isInUse(region) {
  if (!region.closest("#page")) return false;
  const pointedAt = matchMedia("(hover: hover)").matches && [...document.querySelectorAll("#page :hover")].pop();
  const control = pointedAt?.closest?.("a, button, label, summary, tr");
  const selection = getSelection();
  return (
    performance.now() - lastTouch < AIMING ||
    (control && region.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING) ||
    (region.contains(pointedAt || null) && region.querySelector("button")) ||
    region.querySelector(":focus:not([tabindex='-1'])") ||
    (!selection.isCollapsed && selection.containsNode(region, true)) ||
    [...region.querySelectorAll("form:not([inert]) input")].some((input) => input.value !== input.defaultValue)
  );
}

/**
 * A queue's entries are never redrawn. New ones join the end, and one that has gone keeps its place
 * and size until the reader is elsewhere.
 */
function merge(queue, fresh) {
  const gone = [...queue.children].filter((entry) => !fresh.querySelector(`#${CSS.escape(entry.id)}`));
  const isStill = !isInUse(queue);
  for (const entry of gone) {
    if (!entry.matches(".settled")) settle(entry);
    else if (isStill && Date.now() - entry.dataset.settled > AIMING) {
      entry.remove();
      for (const moved of queue.children) arm(moved);
    }
  }
  for (const entry of [...fresh.children].filter(({ id }) => !document.getElementById(id))) {
    queue.append(entry);
    arm(entry);
  }
}

/** Covers an entry's form with what became of it. */
export function settle(entry, outcome) {
  const cover = entry.querySelector(".cover");
  const hadFocus = entry.contains(document.activeElement);
  if (outcome) cover.replaceChildren(outcome);
  entry.classList.add("settled");
  entry.dataset.settled = Date.now();
  entry.querySelector("form")?.setAttribute("inert", "");
  if (hadFocus) cover.focus({ preventScroll: true });
}

/** A click that was meant for what stood here a moment ago must not land on this. */
function arm(entry) {
  entry.classList.add("arriving");
  setTimeout(() => entry.classList.remove("arriving"), 800);
}
