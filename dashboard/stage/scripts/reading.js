// Reading the screen aloud: its story and its question, and then each feeling, which lights up.

import { utter, voiceFor } from "../../room/device/voice.js";
import { skipStaging } from "./showing.js";

const WORDS = ".words :is(h1, li, .idea, .prompt, .phase-goal, .told, .choices button), .interlude h1";
const FEELINGS = ".dial:not(.dial-revealed) .dial-word, .corners li";

/**
 * @param {HTMLElement} root @param {(text: string) => void} tell @param {AbortSignal} signal
 * @returns {{toggle: () => void, follow: () => void}} `follow` is for after each drawing
 */
export function reader(root, tell, signal) {
  /** @type {Element | null} */
  let beingRead = null;
  let hasSaidSo = false;
  const frame = () => /** @type {HTMLElement | null} */ (root.querySelector(".stage-frame"));
  const shown = () => root.querySelector(".stage-frame:not(.blank) .stage-screen");
  const voice = () => voiceFor(frame()?.lang ?? "", ["127.0.0.1", "localhost"].includes(location.hostname));

  function stop() {
    if (beingRead) speechSynthesis.cancel();
    beingRead = null;
    root.querySelector(".being-read")?.classList.remove("being-read");
  }

  function follow() {
    root.classList.toggle("has-voice", Boolean(voice()));
    if (beingRead && beingRead !== shown()) stop();
  }

  function toggle() {
    const [local, screen] = [voice(), shown()];
    if (!local && !hasSaidSo) tell(frame()?.dataset.noVoice ?? "");
    if (!local) hasSaidSo = true;
    if (beingRead || !local || !screen) return stop();
    skipStaging(root); // or it would tell a feeling that is still hidden
    const parts = [...screen.querySelectorAll(WORDS), ...screen.querySelectorAll(FEELINGS)];
    beingRead = parts.length ? screen : null;
    for (const part of parts) {
      const words = part.matches(FEELINGS) ? firstWords(part) : /** @type {HTMLElement} */ (part).innerText;
      const lit = part.closest(".dial-mood, .corners li");
      const utterance = utter(words ?? "", local);
      utterance.onstart = () => lit?.classList.add("being-read");
      utterance.onend = utterance.onerror = () => {
        lit?.classList.remove("being-read");
        if (part === parts[parts.length - 1] && beingRead === screen) beingRead = null;
      };
    }
  }

  window.speechSynthesis?.addEventListener?.("voiceschanged", follow, { signal });
  signal.addEventListener("abort", stop);
  return { toggle, follow };
}

/** A feeling without its second word, which is in another language. @param {Element} feeling */
function firstWords(feeling) {
  return [...feeling.childNodes].find((each) => each instanceof Text)?.textContent;
}
