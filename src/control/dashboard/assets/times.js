// Shows each <time> in the reader's zone.

const clock = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
const day = { month: "short", day: "numeric" };
const isToday = (time) => time.toDateString() === new Date().toDateString();
const local = (time, parts) => time.toLocaleString([], { ...(isToday(time) || day), ...parts });
const secondsUntil = (time) => Math.round((time - Date.now()) / 1000);

const STYLES = {
  clock: (time) => local(time, { ...clock, second: "2-digit" }),
  minute: (time) => local(time, clock),
  full: (time) => time.toLocaleString([], { dateStyle: "medium", timeStyle: "long" }),
  left(time) {
    const seconds = Math.max(0, secondsUntil(time));
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  },
  ago(time) {
    const seconds = -secondsUntil(time);
    const units = [["d", 86400], ["h", 3600], ["min", 60]];
    const [unit, length] = units.find(([, length]) => seconds >= length) ?? [];
    return unit ? `${Math.floor(seconds / length)} ${unit} ago` : "just now";
  },
};

export function showTimes(selector = "time") {
  for (const element of document.querySelectorAll(selector)) {
    const text = STYLES[element.dataset.style](new Date(element.dateTime));
    if (element.textContent !== text) element.textContent = text;
    element.title = element.dateTime;
  }
}

setInterval(() => showTimes("time[data-style=ago], time[data-style=left]"), 1000);
