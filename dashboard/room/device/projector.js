/** The projector. The server draws its parts; this fits them to the screen and runs the clock. */

import { byId, drawn, el, patch } from "./dom.js";
import { connect } from "./link.js";
import { randomId } from "./memory.js";

const page = document.documentElement;
/** @type {Record<string, string>} */
let shown = {};
let gathering = false;
let mouseTimer = 0;

/** @param {{type: string, language: string, title: string, blank: boolean, gathering: boolean, words: Record<string, string>, parts: Record<string, string>}} message */
function receive(message) {
  if (message.type !== "projector") return;
  document.body.classList.toggle("blank", message.blank);
  if (gathering !== message.gathering) enlarge((gathering = message.gathering));
  for (const [name, markup] of Object.entries(message.parts)) {
    if (markup !== shown[name]) patch(byId(name), drawn(`<div>${markup.trim()}</div>`));
  }
  shown = message.parts;
  for (const [id, words] of Object.entries(message.words)) byId(id).textContent = words;
  page.lang = message.language;
  document.title = message.title;
  tick();
  fit();
}

/** The QR code fills the screen, so that it scans from the back row. @param {boolean} large */
function enlarge(large) {
  byId("invitation").setAttribute("aria-pressed", String(large));
  fit();
}

/** Text in a `.fit` box shrinks until all of it shows. */
function fit() {
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".fit"))) {
    box.classList.add("measuring");
    for (let size = Number(box.dataset.largest ?? 1); size > 0.15; size *= 0.94) {
      box.style.fontSize = `${size}em`;
      if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) break;
    }
    box.classList.remove("measuring");
  }
}

function tick() {
  for (const clock of document.querySelectorAll("time")) {
    const { deadline, pausedAt } = clock.dataset;
    const left = Math.max(0, Math.ceil(Number(deadline) - (Number(pausedAt) || Date.now() / 1000)));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

connect(document.body.dataset.socket ?? "", {
  greeting: () => [{ type: "hello", secret: randomId(16), language: page.lang }],
  receive,
  status(status) {
    byId("offline").hidden = status !== "offline";
    byId("gone").hidden = status !== "closed";
    if (status !== "closed") return;
    for (const name of Object.keys(shown)) patch(byId(name), el("div"));
    shown = {};
  },
});
setInterval(tick, 250);
addEventListener("resize", fit);
document.addEventListener("load", fit, true); // a picture has arrived
byId("invitation").onclick = () => enlarge(byId("invitation").getAttribute("aria-pressed") !== "true");
addEventListener("pointermove", () => {
  byId("full-screen").classList.add("wanted");
  clearTimeout(mouseTimer);
  mouseTimer = setTimeout(() => byId("full-screen").classList.remove("wanted"), 2500);
});
byId("full-screen").hidden = !page.requestFullscreen;
byId("full-screen").onclick = () => page.requestFullscreen();
