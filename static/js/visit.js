// Saves what is typed, reorders lists, and keeps the focus where the learner is.
const PAUSE_MS = 400;
const waiting = new Map(); // form to the timer of its next save

async function save(form) {
  forget(form);
  const body = new URLSearchParams(new FormData(form));
  // keepalive lets the request outlive the page. A failed save is made good by the next one, or by the answer.
  const options = { method: "POST", body, keepalive: true, redirect: "manual" };
  const response = await fetch(form.dataset.unsent, options).catch(() => null);
  const preview = form.querySelector(".preview");
  if (preview && response?.ok) preview.innerHTML = await response.text();
}

function forget(form) {
  clearTimeout(waiting.get(form));
  waiting.delete(form);
}

function saveSoon(form) {
  forget(form);
  waiting.set(form, setTimeout(save, PAUSE_MS, form));
}

function saveAll() {
  [...waiting.keys()].forEach(save);
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.unsent) saveSoon(target.form);
});
document.addEventListener("focusout", saveAll);
document.addEventListener("visibilitychange", saveAll);
addEventListener("pagehide", saveAll);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-move]");
  if (!button) return;
  const item = button.closest("li");
  // The neighbour moves, not the item, so that the button keeps the focus.
  if (button.dataset.move === "up" && item.previousElementSibling) item.after(item.previousElementSibling);
  if (button.dataset.move === "down" && item.nextElementSibling) item.before(item.nextElementSibling);
  const status = button.form.querySelector("[data-moved]");
  status.textContent = `${status.dataset.moved} ${[...item.parentNode.children].indexOf(item) + 1}`;
  saveSoon(button.form);
});

const offline = document.getElementById("offline");
document.addEventListener("htmx:beforeRequest", ({ target }) => {
  forget(target);
  offline.hidden = true;
});
for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, () => (offline.hidden = false));
}

document.addEventListener("htmx:afterSettle", () => {
  const news = document.querySelector("[data-focus]");
  if (!news) return;
  news.removeAttribute("data-focus");
  document.querySelector(".messages")?.remove();
  news.focus({ preventScroll: true });
  // Once a question is done its feedback goes to the top, which brings what follows into view.
  const isDone = !news.closest(".question")?.querySelector("form");
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth";
  news.scrollIntoView({ block: isDone ? "start" : "nearest", behavior });
});

// A page restored from the browser's memory would show the visit as it was.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
if (!location.hash && document.querySelector(".verdict")) {
  document.querySelector("#current, #at-result")?.scrollIntoView();
}
