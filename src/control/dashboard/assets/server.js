// Talks to the control plane. Only HTML that it rendered is ever parsed; all else is set as text.

const KEY = "sidegate-key";

export const here = () => location.pathname + location.search;

/** Gets a page, or posts a form's fields. It never throws: a failure has `problem` set. */
export async function request(url, fields) {
  const headers = { [KEY]: localStorage.getItem(KEY) ?? "none" };
  const post = fields && { method: "POST", body: JSON.stringify(fields) };
  try {
    const response = await fetch(url, { headers, ...post });
    const { status } = response;
    const [type, text] = [response.headers.get("content-type") ?? "", await response.text()];
    if (response.headers.has(KEY)) localStorage.setItem(KEY, response.headers.get(KEY));
    if (type.includes("problem+json")) return failure(status, JSON.parse(text).detail);
    if (status >= 500) return failure(status, `the control plane answered with status ${status}`);
    const template = document.createElement("template");
    template.innerHTML = text;
    return { status, content: template.content, done: response.headers.get("sidegate-done") };
  } catch {
    const doubt = fields ? ", so it is not known whether this took effect" : "";
    return failure(0, `there was no answer from the control plane${doubt}`);
  }
}

export const forgetKey = () => localStorage.removeItem(KEY);

export const hasKey = () => localStorage.getItem(KEY) !== null;

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function failure(status, detail) {
  const problem = detail[0].toUpperCase() + detail.slice(1);
  const content = new DocumentFragment();
  content.append(element("p", { className: "notice deny", textContent: problem }));
  return { status, problem, content, done: null };
}

/** A form's fields. Those whose name ends in `[]` make a list. */
export function fieldsOf(form, submitter) {
  const fields = {};
  for (const [name, value] of new FormData(form, submitter)) {
    if (name.endsWith("[]")) (fields[name.slice(0, -2)] ??= []).push(value);
    else fields[name] = "number" in (form.elements[name].dataset ?? {}) ? Number(value) : value;
  }
  return fields;
}
