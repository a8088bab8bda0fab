// Puts pages in the frame, sends their forms, and signs in and out.

import { hasUnsavedWork, prepare, withdrawReview } from "./editors.js";
import { adopt, follow, refresh, settle, showTitle } from "./live.js";
import { element, fieldsOf, forgetKey, hasKey, here, request } from "./server.js";
import { showTimes } from "./times.js";

const HOME = "/ui/agents";
const byId = (id) => document.getElementById(id);
const [app, gate, page, toast, signInForm] = ["app", "gate", "page", "toast", "sign-in"].map(byId);
/** Counts requests for a page, so that a slow answer cannot replace a later one. */
let visits = 0;
let shown = here();

function present(place, ...content) {
  place.replaceChildren(...content);
  prepare();
  showTimes();
}

async function visit(url, { remember = true, scroll = 0 } = {}) {
  const own = ++visits;
  const { status, content, problem } = await request(url);
  if (own !== visits) return;
  if (status === 401) return showGate();
  if (remember && url !== here()) {
    history.replaceState({ scroll: scrollY }, "");
    history.pushState(null, "", url);
  }
  const isFirst = !page.hasChildNodes();
  [app.hidden, gate.hidden, shown] = [false, true, here()];
  if (problem) content.prepend(element("h1", { textContent: "This page cannot be shown", tabIndex: -1 }));
  toast.replaceChildren();
  present(page, adopt(content));
  const section = page.querySelector("[data-section]")?.dataset.section;
  for (const link of app.querySelectorAll("nav [data-section]")) {
    link.ariaCurrent = link.dataset.section === section ? "page" : null;
  }
  if (!isFirst) page.querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, scroll);
  showTitle();
  refresh({ only: ".side [data-live]" });
}

const mayLeave = () => !hasUnsavedWork() || confirm("Leave this page? Your changes are not saved.");

function addressOf(form) {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  return form.getAttribute("action") + (query.size ? `?${query}` : "");
}

/** Replaces only the results, so that the field keeps its focus. */
async function filter(form) {
  if (!form.isConnected) return;
  const [own, url] = [++visits, addressOf(form)];
  const { status, content, problem } = await request(url);
  if (own !== visits) return;
  if (status === 401) return showGate();
  const results = problem ? element("div", { id: "results" }) : adopt(content).getElementById("results");
  if (problem) results.append(content);
  else history.replaceState(null, "", (shown = url));
  byId("results").replaceWith(results);
  showTimes();
}

async function post(form, submitter) {
  if (form.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  const typed = JSON.stringify(fieldsOf(form));
  form.ariaBusy = "true";
  const { status, content, done } = await request(form.getAttribute("action"), fieldsOf(form, submitter));
  form.ariaBusy = null;
  const [answer, entry] = [form.querySelector(".answer"), form.closest(".request")];
  if (status === 401) showGate();
  else if (done !== null && entry) {
    settle(entry, content);
    refresh();
  } else if (done !== null) {
    await (done && form.isConnected ? visit(done) : refresh({ force: true }));
    announce(content);
  } else if (answer) {
    present(answer, content);
    if (typed !== JSON.stringify(fieldsOf(form))) withdrawReview(form);
    answer.firstElementChild?.scrollIntoView({ block: "nearest" });
  } else announce(content);
}

function announce(content) {
  present(toast, content, element("button", { className: "quiet", textContent: "×", ariaLabel: "Dismiss" }));
  // The button that was pressed may be gone.
  if (document.activeElement === document.body) toast.lastChild.focus();
}

/** The page stays behind the gate, so that a draft outlives its session. */
function showGate() {
  const note = element("p", { className: "notice", textContent: "Your session has ended." });
  if (hasKey()) signInForm.querySelector(".answer").replaceChildren(note);
  [app.hidden, gate.hidden, document.title] = [true, false, "Sign in · Sidegate"];
  signInForm.elements.token.focus();
}

async function signIn(credential) {
  const { problem, content } = await request("/ui/sign-in", credential);
  signInForm.reset();
  if (!problem && hasUnsavedWork()) [app.hidden, gate.hidden] = [false, true];
  else await visit(here(), { remember: false });
  signInForm.querySelector(".answer").replaceChildren(content);
}

async function signOut() {
  const { status, problem, content } = await request("/ui/sign-out", {});
  if (problem && status !== 401) return announce(content);
  forgetKey();
  page.replaceChildren();
  location.assign(HOME);
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/ui/']");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
    event.preventDefault();
    if (mayLeave()) visit(link.getAttribute("href"));
  }
  if (event.target.id === "sign-out" && mayLeave()) signOut();
  if (event.target.matches("#toast > button")) toast.replaceChildren();
});

addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form === signInForm) signIn(fieldsOf(form));
  else if (form.getAttribute("method") === "post") post(form, event.submitter);
  else if ("filter" in form.dataset) filter(form);
  else visit(addressOf(form));
});

let typing;
addEventListener("input", ({ target: { form } }) => {
  clearTimeout(typing);
  if (form && "filter" in form.dataset) typing = setTimeout(() => filter(form), 150);
});

addEventListener("keydown", (event) => {
  const search = page.querySelector("input[type=search]");
  if (event.key === "Escape") toast.replaceChildren();
  if (event.key === "/" && search && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    search.select();
  }
});

addEventListener("popstate", ({ state }) => {
  if (here() === shown) return;
  if (mayLeave()) visit(here(), { remember: false, scroll: state?.scroll });
  else history.pushState(null, "", shown);
});

const code = location.pathname === "/ui/sign-in" ? location.hash.slice(1) : null;
if (code !== null) history.replaceState(null, "", HOME);
await (code ? signIn({ code }) : visit(here(), { remember: false }));
follow(showGate);
